import type { Fix } from "../../engine/fixes/types.ts";

/** Unmarked, what a patch makes worse would read as the fault that it mends. */
export function priceOf({ caution }: Pick<Fix, "caution">): string {
  return caution ? `The price, after this fix: ${caution}` : "";
}
