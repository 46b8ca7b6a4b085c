import type { ClientId } from "../clients/ids.ts";
import type { Blocker } from "../clients/types.ts";
import type { JsonObject } from "../json/value.ts";
import type { Outcome } from "../pipeline/types.ts";
import type { Finding } from "./types.ts";

/** Something that Wiretype says of a catalog, and that a reader may want to see for themselves. */
export type Claim<T> =
  /** What becomes of a call to `tool`, among the catalog's `blockers`. */
  | { kind: "call"; tool: T; client: ClientId; blockers: readonly Blocker[] }
  /** Without `tool`, only the catalog as a whole shows the finding. */
  | { kind: "finding"; finding: Finding; tool: T | undefined }
  /** A row of a review, with its tool on each side that has it. */
  | {
      kind: "review";
      row: { finding: Finding; before: Outcome | null; after: Outcome | null };
      before: T | undefined;
      after: T | undefined;
    };

/** The least that shows a claim. `T` is a tool, in whichever form the caller holds it. */
export interface Proof<T> {
  /** The tool to open on. */
  tool: T | undefined;
  /** It and the tools that take part, in catalog order. Null when the whole catalog does. */
  tools: T[] | null;
  client: ClientId;
  witness: JsonObject | null;
  /** What the witness comes to. */
  outcome: Outcome | null;
  /** A review's row shows its later side, unless the tool is gone from it. */
  side?: "before" | "after";
}

export function proofOf<T extends { name: string }>(catalog: readonly T[], claim: Claim<T>): Proof<T> {
  if (claim.kind === "call") {
    const { tool, client, blockers } = claim;
    const blocker = blockers.find((each) => each.client === client);
    const tools = catalog.filter((each) => each === tool || each.name === blocker?.tool);
    return { tool, tools: blocker?.tool === null ? null : tools, client, witness: null, outcome: null };
  }

  const finding = claim.kind === "finding" ? claim.finding : claim.row.finding;
  // A finding that holds for every client was confirmed through the one that changes nothing.
  const call = { client: finding.client ?? "spec", witness: finding.witness };
  if (claim.kind === "review") {
    const side = claim.after ? "after" : "before";
    const tool = claim[side];
    return { ...call, tool, tools: tool ? [tool] : null, outcome: claim.row[side], side };
  }
  if (claim.tool) return { ...call, tool: claim.tool, tools: [claim.tool], outcome: finding.outcome };
  const namesakes = catalog.filter(({ name }) => name === finding.tool);
  const tools = finding.rule === "catalog/duplicate-name" ? namesakes : null;
  return { ...call, tool: namesakes[0], tools, outcome: finding.outcome };
}
