import type { Json } from "../json/value.ts";

const MAX_QUOTED = 60;
const MAX_LISTED = 4;

export function shorten(text: string, length = MAX_QUOTED): string {
  return text.length > length ? `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

/** Users' text as a code span on one line. A backtick in it would end the span. */
export function code(text: string): string {
  return `\`${shorten(text).replaceAll("`", "'").replace(/\s/g, " ") || '""'}\``;
}

export function quote(value: Json): string {
  return code(JSON.stringify(value));
}

/** "a, b or c", with a count for the rest of a long list. */
export function series(items: string[], conjunction: "and" | "or"): string {
  const shown =
    items.length > MAX_LISTED + 1
      ? [...items.slice(0, MAX_LISTED), `${items.length - MAX_LISTED} more`]
      : items;
  return shown.length < 2
    ? shown.join("")
    : `${shown.slice(0, -1).join(", ")} ${conjunction} ${shown.at(-1)}`;
}
