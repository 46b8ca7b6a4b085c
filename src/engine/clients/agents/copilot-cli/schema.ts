/** How Copilot CLI rewrites one subschema, for any model. */
import { canonicalJson, isObject, type Json, type JsonObject, omit } from "../../../json/value.ts";
import { mapSubschemas, type Schema } from "../../../schema/walk.ts";
import { describe, keywordSet } from "../../keywords.ts";

/** The keywords whose subschemas it visits. */
export const ENTERED = keywordSet(
  "properties additionalProperties items prefixItems additionalItems anyOf oneOf allOf $defs definitions dependencies",
);

/** Moves keywords into a last paragraph of the description, such as `{minimum: 1, format: "int32"}`. */
export function describeKeywords(
  node: JsonObject,
  keywords: string[],
  write: (value: Json) => string = JSON.stringify,
): JsonObject {
  const members = keywords.map((keyword) => `${keyword}: ${write(node[keyword] as Json)}`);
  return describe(node, `{${members.join(", ")}}`, "\n\n", keywords);
}

/** The client sorts keys first, and adds its own after them. That order shows where it writes a subschema as text. */
export function withSortedKeys(schema: JsonObject): JsonObject {
  return JSON.parse(canonicalJson(schema));
}

/** What replaces a boolean schema under a keyword. Undefined where it stays. */
export function booleanAsObject(schema: boolean, keyword: string): JsonObject | undefined {
  if (keyword === "additionalProperties") return undefined;
  return schema ? {} : { description: "{schema: false}" };
}

/** The node with one schema for `items`, and with no boolean `required`. Undefined if it is so already. */
export function repair(node: JsonObject): JsonObject | undefined {
  const { items } = node;
  const rest = typeof node.required === "boolean" ? omit(node, "required") : undefined;
  if (Array.isArray(items))
    return { ...(rest ?? node), items: items.length > 1 ? { anyOf: items } : (items[0] ?? {}) };
  return node.type === "array" && (items ?? null) === null ? { ...(rest ?? node), items: {} } : rest;
}

/** `repair` and `booleanAsObject` at every depth. */
export function repairAll(schema: JsonObject): JsonObject {
  return mapSubschemas(repair(schema) ?? schema, (child: Schema, [step]) => {
    const keyword = String(step);
    if (!ENTERED.has(keyword)) return child;
    return isObject(child) ? repairAll(child) : (booleanAsObject(child, keyword) ?? child);
  });
}
