import { isObject } from "../json/value.ts";
import { declaredTypes } from "../schema/types.ts";
import { COMBINATORS } from "../schema/walk.ts";
import { type PlacedTool, placeTool } from "./entry.ts";
import type { Place } from "./syntax/document.ts";

const TELLING_KEYWORDS = ["$schema", "$ref", "$defs", "properties", ...COMBINATORS];

/** A JSON Schema on its own, as a tool named by its `title` where that would do as a name. */
export function readBareSchema(place: Place): PlacedTool | undefined {
  const schema = place.value;
  if (!isObject(schema)) return undefined;
  if (!declaredTypes(schema) && !TELLING_KEYWORDS.some((keyword) => keyword in schema)) return undefined;
  const { title, description } = schema;
  const name = typeof title === "string" && /^[\w-]{1,40}$/.test(title) ? title : "schema";
  return placeTool({
    tool: { name, ...(typeof description === "string" && { description }), inputSchema: schema },
    entry: place,
    input: { place },
  });
}
