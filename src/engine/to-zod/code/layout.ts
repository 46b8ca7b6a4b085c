import { isObject, type Json } from "../../json/value.ts";
import { literal, propertyKey } from "./source-text.ts";

const MAX_INLINE_LENGTH = 70;

/** Items between brackets: on one line if they are short, else one to a line. */
export function list(open: string, items: string[], close: string): string {
  const inline = items.join(", ");
  if (inline.length <= MAX_INLINE_LENGTH && !inline.includes("\n")) {
    return open === "{" && inline !== "" ? `{ ${inline} }` : `${open}${inline}${close}`;
  }
  // User text holds no raw line break: it is always inside a literal.
  return `${open}\n${items.map((item) => `  ${item.replaceAll("\n", "\n  ")},\n`).join("")}${close}`;
}

export function jsonSource(value: Json): string {
  if (Array.isArray(value)) return list("[", value.map(jsonSource), "]");
  if (!isObject(value)) return literal(value);
  const members = Object.entries(value).map(([key, item]) => `${propertyKey(key)}: ${jsonSource(item)}`);
  return list("{", members, "}");
}
