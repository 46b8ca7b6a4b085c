import type { Finding } from "./types.ts";

/** True for a finding that stands for something that was not checked. A report that has one is never green. */
export function isUnchecked({ harm }: Pick<Finding, "harm">): boolean {
  return harm === "not-checked";
}

/** How many tools were not checked in full. */
export function uncheckedTools(findings: readonly Finding[]): number {
  return new Set(findings.filter(isUnchecked).map(({ tool }) => tool)).size;
}
