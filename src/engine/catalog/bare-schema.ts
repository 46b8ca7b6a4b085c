import { isObject } from "../json/value.ts";
import { declaredTypes } from "../schema/types.ts";
import { COMBINATORS } from "../schema/walk.ts";
import { type LocatedTool, withDigits } from "./entry.ts";
import type { LocatedValue } from "./syntax/document.ts";

const SCHEMA_KEYWORDS = ["$schema", "$ref", "$defs", "properties", ...COMBINATORS];

/** Reads a single JSON Schema as a tool. Its `title` is the name, if it is a valid one. */
export function readBareSchema(location: LocatedValue): LocatedTool | undefined {
  const schema = location.value;
  if (!isObject(schema)) return undefined;
  if (!declaredTypes(schema) && !SCHEMA_KEYWORDS.some((keyword) => keyword in schema)) return undefined;
  const { title, description } = schema;
  const name = typeof title === "string" && /^[\w-]{1,40}$/.test(title) ? title : "schema";
  return withDigits({
    tool: { name, ...(typeof description === "string" && { description }), inputSchema: schema },
    entry: location,
    input: { location },
  });
}
