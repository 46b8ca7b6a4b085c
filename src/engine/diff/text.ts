import type { Json } from "../json/value.ts";
import { code, joinWords } from "../text.ts";

const MAX_LISTED = 4;

export function quote(value: Json): string {
  return code(JSON.stringify(value));
}

/** "a, b or c", with a count for the rest of a long list. */
export function joinList(items: string[], conjunction: "and" | "or"): string {
  if (items.length <= MAX_LISTED + 1) return joinWords(items, conjunction);
  return joinWords([...items.slice(0, MAX_LISTED), `${items.length - MAX_LISTED} more`], conjunction);
}
