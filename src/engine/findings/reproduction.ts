import type { ClientId } from "../clients/ids.ts";
import type { Blocker } from "../clients/types.ts";
import type { JsonObject } from "../json/value.ts";
import type { Outcome } from "../pipeline/types.ts";
import type { Finding, LocatedFinding } from "./types.ts";

/** Something that Wiretype reported and a user may want to reproduce: a call's outcome, or a finding. */
type Claim<T> =
  /** The outcome of a call to `tool`, given the `blockers` that affect it. */
  | { kind: "call"; tool: T; client: ClientId; blockers: readonly Blocker[] }
  | { kind: "finding"; finding: LocatedFinding };

/** The smallest setup that shows a claim. `T` is a tool, in whichever form the caller holds it. */
export interface Reproduction<T> {
  /** The tool that the playground shows first. */
  tool: T | undefined;
  /** That tool and the others that are needed, in catalog order. Null when the whole catalog is needed. */
  tools: T[] | null;
  /** How many tools the whole catalog has. */
  total: number;
  client: ClientId;
  witness: JsonObject | null;
  /** With `output`, `witness` is an example result. Absent for a claim of kind `call`. */
  schema?: Finding["schema"];
  /** The outcome of the example call. */
  outcome: Outcome | null;
}

export function reproductionOf<T extends { name: string }>(
  catalog: readonly T[],
  claim: Claim<T>,
): Reproduction<T> {
  if (claim.kind === "call") {
    const { tool, client, blockers } = claim;
    const blocker = blockers.find((each) => each.client === client);
    const blocking = catalog.filter(
      ({ name }) => name === blocker?.tool || blocker?.together?.includes(name),
    );
    // The cause may not be a tool: the list's size, or an entry that could not be read.
    const isWhole = blocker !== undefined && blocking.length === 0;
    const tools = isWhole ? null : catalog.filter((each) => each === tool || blocking.includes(each));
    return { tool, tools, total: catalog.length, client, witness: null, outcome: null };
  }

  const { finding } = claim;
  // A finding that holds for every client was confirmed through `spec`, which passes calls on unchanged.
  const client = finding.client ?? "spec";
  const tool = catalog[finding.toolIndex ?? -1];
  const { witness, schema, outcome } = finding;
  const shown = { client, witness, schema, outcome, total: catalog.length };
  if (tool) return { ...shown, tool, tools: [tool] };
  const sameName = catalog.filter(({ name }) => name === finding.tool);
  const tools = finding.rule === "catalog/duplicate-name" ? sameName : null;
  return { ...shown, tool: sameName[0], tools };
}

export const NO_REDACTED_COPY =
  "The recorded value is private, and no copy with its text replaced was found that shows the problem.";

/** The finding as it may leave the user's machine: a recorded value is redacted, and the message says so. */
export function shareable<F extends Finding>(finding: F): F {
  if (!finding.recorded) return finding;
  const { redacted, redactedMessage } = finding.recorded;
  const note = redacted
    ? "The example is the smallest part of the recorded value, with its text replaced. An extra key may keep its name."
    : NO_REDACTED_COPY;
  return { ...finding, message: `${redactedMessage} ${note}`, witness: redacted };
}
