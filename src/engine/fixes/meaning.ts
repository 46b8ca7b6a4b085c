import { isUnconstrained } from "../clients/keywords.ts";
import { isObject, type Json, type JsonObject, type JsonType } from "../json/value.ts";
import { type Schema, walkSchema } from "../schema/walk.ts";

const KEYWORDS_BY_TYPE = {
  string: "minLength maxLength pattern",
  number: "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf",
  array: "items prefixItems additionalItems contains minContains maxContains minItems maxItems uniqueItems",
  object:
    "properties required additionalProperties patternProperties propertyNames minProperties maxProperties dependentRequired",
};

/** The keywords that say nothing about values of any other type. */
export const TYPE_OF_KEYWORD: ReadonlyMap<string, JsonType> = new Map(
  Object.entries(KEYWORDS_BY_TYPE).flatMap(([type, keywords]) =>
    keywords.split(" ").map((keyword) => [keyword, type as JsonType]),
  ),
);

export function appliesTo(keyword: string, type: Json | undefined): boolean {
  return TYPE_OF_KEYWORD.get(keyword) === (type === "integer" ? "number" : type);
}

/** The keywords of a node that bear on what it accepts. */
export function constraintsOf(node: JsonObject): string[] {
  return Object.keys(node).filter(
    (keyword) => keyword === "nullable" || !isUnconstrained({ [keyword]: null }),
  );
}

export function pick(node: JsonObject, keeps: (keyword: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(node).filter(([keyword]) => keeps(keyword)));
}

export function usesKeyword(schema: Schema, ...keywords: string[]): boolean {
  let found = false;
  walkSchema(schema, (node) => {
    found ||= isObject(node) && keywords.some((keyword) => keyword in node);
  });
  return found;
}

/** The values that a node's own `const` or `enum` allows. */
export function choicesOf(node: Json | undefined): Json[] | undefined {
  if (!isObject(node)) return undefined;
  return node.const !== undefined ? [node.const] : Array.isArray(node.enum) ? node.enum : undefined;
}
