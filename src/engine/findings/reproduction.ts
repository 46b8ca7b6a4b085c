import type { ClientId } from "../clients/ids.ts";
import type { Blocker } from "../clients/types.ts";
import type { JsonObject } from "../json/value.ts";
import type { Outcome } from "../pipeline/types.ts";
import type { ReviewItem } from "./review/types.ts";
import type { Finding, LocatedFinding } from "./types.ts";

/** Something that Wiretype says of a catalog, and that a reader may want to see for themselves. */
export type Claim<T> =
  /** What becomes of a call to `tool`, given the `blockers` that bear on it. */
  | { kind: "call"; tool: T; client: ClientId; blockers: readonly Blocker[] }
  | { kind: "finding"; finding: LocatedFinding }
  /** A row of the review's tool at `index`, where the catalog is the later side and `earlier` the other. */
  | { kind: "review"; row: ReviewItem; index: number; earlier: readonly T[] };

/** The least that shows a claim. `T` is a tool, in whichever form the caller holds it. */
export interface Reproduction<T> {
  /** The tool to open on. */
  tool: T | undefined;
  /** It and the tools that take part, in catalog order. Null when the whole catalog does. */
  tools: T[] | null;
  client: ClientId;
  witness: JsonObject | null;
  /** With `output`, the witness is a result. Absent where the claim holds in both directions. */
  schema?: Finding["schema"];
  /** What the witness comes to. */
  outcome: Outcome | null;
  /** A review's row shows its later side, unless the tool is gone from it. */
  side?: "before" | "after";
}

export function reproductionOf<T extends { name: string }>(
  catalog: readonly T[],
  claim: Claim<T>,
): Reproduction<T> {
  if (claim.kind === "call") {
    const { tool, client, blockers } = claim;
    const blocker = blockers.find((each) => each.client === client);
    const culprits = catalog.filter(
      ({ name }) => name === blocker?.tool || blocker?.together?.includes(name),
    );
    // What blocks it may be no tool at all: the list's size, or an entry that could not be read.
    const isWhole = blocker !== undefined && culprits.length === 0;
    const tools = isWhole ? null : catalog.filter((each) => each === tool || culprits.includes(each));
    return { tool, tools, client, witness: null, outcome: null };
  }

  const finding = claim.kind === "finding" ? claim.finding : claim.row.finding;
  // A finding that holds for every client was confirmed through the one that changes nothing.
  const client = finding.client ?? "spec";
  const call = { client, witness: payloadOf(finding), schema: finding.schema };
  if (claim.kind === "review") {
    const side = claim.index < catalog.length ? "after" : "before";
    const tool = catalog[claim.index] ?? claim.earlier.findLast(({ name }) => name === finding.tool);
    return { ...call, tool, tools: tool ? [tool] : null, outcome: claim.row[side], side };
  }
  const tool = catalog[claim.finding.toolIndex ?? -1];
  if (tool) return { ...call, tool, tools: [tool], outcome: finding.outcome };
  const namesakes = catalog.filter(({ name }) => name === finding.tool);
  const tools = finding.rule === "catalog/duplicate-name" ? namesakes : null;
  return { ...call, tool: namesakes[0], tools, outcome: finding.outcome };
}

/** The witness as it can be run. That of a change to an output schema is only the structured part of a result. */
function payloadOf({ rule, schema, witness }: Finding): JsonObject | null {
  const isBare = witness && schema === "output" && rule.startsWith("review/");
  return isBare ? { structuredContent: witness, content: [] } : witness;
}
