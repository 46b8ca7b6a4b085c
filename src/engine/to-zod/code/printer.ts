import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { Definition } from "../../schema/normal-form.ts";
import type { Schema } from "../../schema/walk.ts";
import { literal, propertyKey } from "./source-text.ts";

/** The source code of a zod expression, and the JSON Schema that zod publishes for it. */
export interface Expression {
  source: string;
  publishes: JsonObject;
  /** Keywords that it enforces exactly, but publishes in another form or not at all. */
  alsoEnforces?: string[];
}

/** The constants that a module declares, and the names that it imports from `wiretype/zod`, when it uses them. */
export type Helper =
  "integer" | "keepAnyOf" | "omitted" | "definition" | "keywords" | "orNull" | "resilient" | "toZod";

/** What an expression needs from the module around it. */
export interface Printer {
  print(schema: Schema): string;
  use(helper: Helper): string;
  refer(definition: Definition): string;
  isRecursive(definition: Definition): boolean;
}

/** The argument of `.meta()`. An undefined value removes a keyword that zod would add. */
export type Meta = Record<string, Json | undefined>;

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
