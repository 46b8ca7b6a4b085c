import type { Finding } from "./types.ts";

/** True for a finding that stands for something that was not checked. A report that has one is never green. */
export function isUnchecked({ harm }: Pick<Finding, "harm">): boolean {
  return harm === "not-checked";
}
