import { memoize } from "../cache/memoize.ts";
import { isObject, type Json, type JsonObject } from "../json/value.ts";

/** The keywords of each type that every dialect and every validator reads in the same way. */
const KEYWORDS = new Map<Json | undefined, readonly string[]>([
  ["object", ["properties", "required", "additionalProperties"]],
  ["array", ["items", "minItems", "maxItems"]],
  ["string", ["enum", "minLength", "maxLength"]],
  ["number", ["minimum", "maximum"]],
  ["integer", ["minimum", "maximum"]],
  ["boolean", []],
]);

/** True if every subschema has one `type`, and only basic keywords of that type. Most real tools are like this. */
export const isBasic = memoize((schema: JsonObject) => isBasicNode(schema));

function isBasicNode(node: Json | undefined): boolean {
  const allowed = isObject(node) && KEYWORDS.get(node.type);
  if (!allowed) return false;
  for (const keyword in node) {
    if (keyword !== "type" && keyword !== "description" && !allowed.includes(keyword)) return false;
  }
  if (node.type === "array") return isBasicNode(node.items);
  if (node.type !== "object") return true;
  const { properties, required = [], additionalProperties = false } = node;
  if (!isObject(properties) || !Array.isArray(required) || additionalProperties !== false) return false;
  const isDeclared = (name: Json): boolean => typeof name === "string" && Object.hasOwn(properties, name);
  return required.every(isDeclared) && Object.values(properties).every(isBasicNode);
}
