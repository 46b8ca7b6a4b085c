import type { Json } from "../json/value.ts";
import { code, joinSome } from "../text.ts";

export function quote(value: Json): string {
  return code(JSON.stringify(value));
}

/** "a, b or c", with a count for the rest of a long list. */
export function joinList(items: string[], conjunction: "and" | "or"): string {
  return joinSome(items, 5, conjunction);
}
