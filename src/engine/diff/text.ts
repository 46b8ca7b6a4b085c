import type { Json } from "../json/value.ts";
import { code } from "../text.ts";

const MAX_LISTED = 4;

export function quote(value: Json): string {
  return code(JSON.stringify(value));
}

/** "a, b or c", with a count for the rest of a long list. */
export function joinList(items: string[], conjunction: "and" | "or"): string {
  const shown =
    items.length > MAX_LISTED + 1
      ? [...items.slice(0, MAX_LISTED), `${items.length - MAX_LISTED} more`]
      : items;
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}
