/** When two findings are the same one, for baselines, reviews, fixes and the page alike. */
import { isAtLeastAsBad, SEVERITIES } from "./order.ts";
import type { Finding } from "./types.ts";

/** Messages, witnesses and positions change for harmless reasons, so they are no part of it. */
export const IDENTITY = ["tool", "schema", "pointer", "rule", "client"] as const;

export type Identity = Pick<Finding, (typeof IDENTITY)[number]>;

/** All that a baseline keeps of a finding. */
export type KnownFinding = Identity & Pick<Finding, "severity">;

export function identityOf(finding: Identity): string {
  return JSON.stringify(IDENTITY.map((field) => finding[field]));
}

/** The identity without the place: what stays when a schema is rearranged around a fault. */
export function kindOf(finding: Identity): string {
  return identityOf({ ...finding, pointer: "" });
}

export function isSameFinding(a: Identity, b: Identity): boolean {
  return IDENTITY.every((field) => a[field] === b[field]);
}

/**
 * Pairs findings with known ones. Each known one covers one finding that has not become more severe.
 * `keyOf` is what they must share.
 */
export function matchFindings<Now extends KnownFinding, Then extends KnownFinding>(
  findings: readonly Now[],
  known: readonly Then[],
  keyOf: (finding: Now | Then) => string = identityOf,
): { fresh: Now[]; gone: Then[] } {
  const unused = new Map<string, number[]>();
  const mildestFirst = [...known.entries()].sort(
    ([, a], [, b]) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity),
  );
  for (const [index, entry] of mildestFirst) {
    const key = keyOf(entry);
    if (!unused.get(key)?.push(index)) unused.set(key, [index]);
  }
  const used = new Set<number>();
  const fresh = findings.filter((finding) => {
    const candidates = unused.get(keyOf(finding)) ?? [];
    const at = candidates.findIndex((index) => isAtLeastAsBad(known[index] as Then, finding));
    if (at >= 0) used.add(candidates.splice(at, 1)[0] as number);
    return at < 0;
  });
  return { fresh, gone: known.filter((_, index) => !used.has(index)) };
}
