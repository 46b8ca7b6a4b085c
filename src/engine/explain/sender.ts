import type { StageInfo } from "../clients/types.ts";

/** Patterns for the wordings of zod, Ajv and V8. Any program that uses one of them may send these. */
const LIBRARY_WORDING =
  /nonoptional|can't resolve reference|cannot be used without|Invalid regular expression/;

/** Who sends a message that fits `pattern`, if the wording shows it. `stages` are all whose rules have the pattern. */
export function senderOf(pattern: RegExp, stages: readonly StageInfo[]): string | null {
  if (LIBRARY_WORDING.test(pattern.source)) return null;
  // An agent passes on the errors of its SDK.
  if (stages.some(({ kind }) => kind === "sdk")) return "An MCP SDK";
  const products = [...new Set(stages.map(({ label }) => label.replace(/ \(.*| for .*/, "")))];
  // One vendor's APIs may share a wording. Where unrelated programs do, a server's validator wrote it.
  return products.length === 1 || stages.every(({ kind }) => kind === "provider")
    ? products.join(" or ")
    : null;
}
