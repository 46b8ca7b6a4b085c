import type { Fix } from "../../engine/fixes/types.ts";

/** Labels a fix's side effect, so that it is not mistaken for the problem being fixed. */
export function sideEffectText({ caution }: Pick<Fix, "caution">): string {
  return caution ? `Side effect of this fix: ${caution}` : "";
}
