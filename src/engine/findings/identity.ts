/** Decides when two findings are the same. Baselines, reviews, fixes and the page all use this. */

import { bareId, type ClientId } from "../clients/ids.ts";
import { groupBy } from "../lists.ts";
import { isAtLeastAsBad, SEVERITIES } from "./order.ts";
import type { Finding } from "./types.ts";

/** The members that identify a finding. Messages, examples and line numbers change too easily to be among them. */
export const IDENTITY = ["tool", "schema", "pointer", "rule", "client"] as const;

type Identity = Pick<Finding, (typeof IDENTITY)[number]>;

/** All that a baseline keeps of a finding. `recorded` is true for one that only a log shows. */
export type KnownFinding = Identity & Pick<Finding, "severity"> & { recorded?: Finding["recorded"] | true };

/** The client as the user chose it. A finding about older versions belongs to the bare id. */
export function chosenClient({ client, versions }: Pick<Finding, "client" | "versions">): ClientId | null {
  return client && versions ? bareId(client) : client;
}

export function identityOf(finding: Identity): string {
  return JSON.stringify(IDENTITY.map((field) => finding[field]));
}

/** The identity without the pointer. It stays the same when a problem moves within its schema. */
export function kindOf({ tool, schema, rule, client }: Identity): string {
  return `${schema} ${rule} ${client} ${tool}`;
}

export function isSameFinding(a: Identity, b: Identity): boolean {
  return IDENTITY.every((field) => a[field] === b[field]);
}

/** Pairs findings one to one with known ones of the same key and no lower severity. Returns the unpaired of each. */
export function matchFindings<Now extends KnownFinding, Then extends KnownFinding>(
  findings: readonly Now[],
  known: readonly Then[],
  keyOf: (finding: Now | Then) => string = identityOf,
): { fresh: Now[]; gone: Then[] } {
  const mildestFirst = [...known.entries()].sort(
    ([, a], [, b]) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity),
  );
  const unused = groupBy(mildestFirst, ([, entry]) => keyOf(entry));
  const used = new Set<number>();
  const fresh = findings.filter((finding) => {
    const candidates = unused.get(keyOf(finding)) ?? [];
    const at = candidates.findIndex(([, entry]) => isAtLeastAsBad(entry, finding));
    if (at >= 0) for (const [index] of candidates.splice(at, 1)) used.add(index);
    return at < 0;
  });
  return { fresh, gone: known.filter((_, index) => !used.has(index)) };
}
