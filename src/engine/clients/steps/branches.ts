/** The steps by which clients look for a value's types in a schema and its branches. */
import { getOwn, isObject, type Json, type JsonObject, listOf } from "../../json/value.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { hasAny, hasType } from "../keywords.ts";

/** The `anyOf` and `oneOf` branches of a schema. */
export function unionOf({ anyOf, oneOf }: JsonObject): Json[] {
  return [...listOf(anyOf), ...listOf(oneOf)];
}

/** The same, and its `allOf` parts. */
export function partsOf(node: JsonObject): Json[] {
  return [...unionOf(node), ...listOf(node.allOf)];
}

/** A schema, and all the subschemas that `next` leads to from it, in order. */
export function reachable(schema: Json | undefined, next: (node: JsonObject) => Json[]): JsonObject[] {
  const found = new Set<JsonObject>();
  const add = (node: Json | undefined): void => {
    if (!isObject(node) || found.has(node)) return;
    found.add(node);
    next(node).forEach(add);
  };
  add(schema);
  return [...found];
}

/** The names under `type` in these schemas, in order. */
export function typesIn(nodes: readonly JsonObject[]): Json[] {
  return nodes.flatMap(({ type }) => type ?? []);
}

/** The subschema for an item or a declared member, with no look into unions or tuples. */
export function itemsOrMember(schema: Json, key: string | number): Json | undefined {
  if (typeof key === "string") return getOwn(propertiesOf(schema), key);
  return isObject(schema) && isObject(schema.items) ? schema.items : undefined;
}

/** True if one of these branches takes any string, so that JSON text there may be meant as text. */
export function takesText(branches: readonly JsonObject[]): boolean {
  return branches.some((node) => hasType(node, "string") && !hasAny(node, ["enum", "const", "format"]));
}

export const isStructure = (type: Json): boolean => type === "object" || type === "array";
