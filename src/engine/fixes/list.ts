import type { VerifiedFix } from "../findings/advice.ts";
import type { Finding } from "../findings/types.ts";
import type { JsonObject } from "../json/value.ts";
import { fixListMembers } from "./patches/fix-members.ts";

/** Adds the fix of a list's own members, such as `nextCursor: null`, to the findings that it removes. */
export async function withListAdvice<F extends Finding>(
  before: JsonObject,
  findings: F[],
  checkWith: (members: JsonObject) => Promise<Finding[]>,
): Promise<F[]> {
  const proposal = fixListMembers(before);
  if (!proposal) return findings;
  const { node: after, ...description } = proposal;
  const location = { target: "list", pointer: "", before, after } as const;
  const fix: VerifiedFix = {
    id: "mend-members",
    safety: "safe",
    ...description,
    sideEffect: null,
    ...location,
  };
  // These findings have no pointer, so only their messages differ.
  const remaining = new Set((await checkWith(after)).map(({ message }) => message));
  return findings.map((finding) => (remaining.has(finding.message) ? finding : { ...finding, fix }));
}
