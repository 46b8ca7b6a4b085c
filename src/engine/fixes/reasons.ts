import { CLIENT_LABELS } from "../clients/ids.ts";
import type { Finding } from "../findings/types.ts";
import { lowerFirst } from "../text.ts";
import type { Fix } from "./types.ts";

/** Faults that no patch can mend, by the end of their rule's id. */
const FOR_THE_AUTHOR: [rule: RegExp, reason: string][] = [
  [/^analysis\//, "A tool has to be checked before it can be patched."],
  [/dangling-ref$/, "Only the author can supply the missing definition."],
  [/(-key|bad-key-dropped)$/, "Only the author can rename a key, since the handler reads it."],
  [
    /(-name|long-name-dropped)$/,
    "Only the author can rename a tool, since its callers and its handler know it by name.",
  ],
  [
    /required-(undeclared|pruned)$/,
    "Only the author can know if the name is misspelt or the property is missing.",
  ],
  [
    /(invalid-default|invalid-example|documented-call-refused)$/,
    "Only the author can know if the value or the schema is wrong.",
  ],
  [/compaction$/, "Only the author can choose what to cut to fit the budget."],
  [
    /(keywords|keyword-allowlist)$/,
    "This client has no other spelling for it, so only the description can tell the model.",
  ],
];

export function conflictReason(finding: Finding, fix: Fix, harm: Finding): string {
  const change = `if you ${lowerFirst(fix.title)}`;
  if (!harm.client) return `The patch would bring a fault of its own: ${change}, ${lowerFirst(harm.message)}`;
  if (!finding.client || finding.client === harm.client)
    return `One fault would replace another: ${change}, ${harm.message}`;
  const clients = `${CLIENT_LABELS[finding.client]} and ${CLIENT_LABELS[harm.client]}`;
  return `${clients} want opposite things: ${change}, ${harm.message}`;
}

export function unaskedReason({ title, effect }: Fix): string {
  return `The patch to ${lowerFirst(title)} ${effect} what is accepted, so it is applied only if you choose it.`;
}

/** Why no patch mends a finding. `isConverted` says that the fault is not in the source as written. */
export function noPatchReason(finding: Finding, obstacles: string[], isConverted: boolean): string {
  if (finding.step === "conversion" || isConverted) {
    return "The converter causes this, and no patch to the source gets round it: try `faithful`.";
  }
  const known = FOR_THE_AUTHOR.find(([rule]) => rule.test(finding.rule))?.[1];
  return known ?? obstacles[0] ?? "No respelling of this schema mends it, so only the author can.";
}
