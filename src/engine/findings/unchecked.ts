import type { Finding } from "./types.ts";

/** True for a finding that stands for something that was not checked. A report that has one is never green. */
export function isUnchecked({ harm }: Pick<Finding, "harm">): boolean {
  return harm === "not-checked";
}

/** The tools that were not checked in full, and whether the list itself may lack some. */
export function uncheckedTools(findings: readonly Finding[]): {
  names: Set<string>;
  isListIncomplete: boolean;
} {
  const names = new Set(findings.filter(isUnchecked).map(({ tool }) => tool));
  return { isListIncomplete: names.delete(""), names };
}
