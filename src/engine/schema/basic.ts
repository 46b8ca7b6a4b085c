/** Tests for the simplest schemas. Most real ones are like this, and a check skips work for them. */

import { memoize } from "../cache/memoize.ts";
import { isObject, type Json, type JsonObject } from "../json/value.ts";

type Test = (value: Json | undefined, node: JsonObject) => boolean;

const isText: Test = (value) => typeof value === "string";
const isNumber: Test = (value) => typeof value === "number";
const isSize: Test = (value) => Number.isInteger(value) && (value as number) >= 0;
const isNameList = (value: Json | undefined): value is string[] =>
  Array.isArray(value) &&
  value.every((item) => typeof item === "string") &&
  new Set(value).size === value.length;

const OBJECT: Record<string, Test> = {
  properties: (value) => isObject(value) && Object.values(value).every(isBasicNode),
  required: (value, { properties }) =>
    isNameList(value) && value.every((name) => isObject(properties) && Object.hasOwn(properties, name)),
  additionalProperties: (value) => value === false,
};
const NUMBER = { minimum: isNumber, maximum: isNumber };

/** For each type, the keywords that every validator reads in the same way, with a test for a valid value. */
const KEYWORDS = new Map<Json | undefined, Map<string, Test>>(
  Object.entries<Record<string, Test>>({
    object: OBJECT,
    array: { items: isBasicNode, minItems: isSize, maxItems: isSize },
    string: { enum: (value) => isNameList(value) && value.length > 0, minLength: isSize, maxLength: isSize },
    number: NUMBER,
    integer: NUMBER,
    boolean: {},
  }).map(([type, tests]) => [type, new Map(Object.entries({ type: isText, description: isText, ...tests }))]),
);

/** True if the schema is valid, and every subschema has one `type` and only basic keywords of that type. */
export const isBasic = memoize((schema: JsonObject) => isBasicNode(schema));

function isBasicNode(node: Json | undefined): boolean {
  const tests = isObject(node) && KEYWORDS.get(node.type);
  if (!tests) return false;
  for (const keyword in node) if (!tests.get(keyword)?.(node[keyword], node)) return false;
  return node.type === "object" ? "properties" in node : node.type !== "array" || "items" in node;
}

/** True for a string, number, integer or boolean that has only its `type` and perhaps a `description`. */
export function isPlainScalar(node: Json): boolean {
  if (!isObject(node) || node.type === "object" || node.type === "array" || !KEYWORDS.has(node.type))
    return false;
  for (const keyword in node) {
    if (keyword !== "type" && (keyword !== "description" || typeof node.description !== "string"))
      return false;
  }
  return true;
}
