import { isObject, type Json, type JsonObject, jsonEqual, omit } from "../json/value.ts";
import type { RefResolver } from "./refs.ts";
import { allowsType, declaredTypes } from "./types.ts";
import { COMBINATORS, propertiesOf, requiredOf } from "./walk.ts";

/**
 * Merges the combinators at a schema's root into one object with the properties of every branch. A property that
 * branches disagree on becomes an `anyOf`. Undefined when a branch cannot be an object.
 */
export function flattenRoot(root: JsonObject, refs: RefResolver): JsonObject | undefined {
  const variants = new Map<string, Json[]>();
  const required = new Set<string>();
  const seen = new Set<JsonObject>();

  const merge = (node: Json | undefined, always: boolean): boolean => {
    if (!isObject(node)) return node === true;
    if (seen.has(node)) return true;
    seen.add(node);
    if (!allowsType(declaredTypes(node) ?? ["object"], "object")) return false;
    for (const [name, property] of Object.entries(propertiesOf(node))) {
      const known = variants.get(name) ?? [];
      // What the root says of a property applies in every branch.
      const isSetByRoot = node !== root && Object.hasOwn(propertiesOf(root), name);
      if (!isSetByRoot && !known.some((other) => jsonEqual(other, property)))
        variants.set(name, [...known, property]);
    }
    if (always) for (const name of requiredOf(node)) required.add(name);
    if (node.$ref !== undefined && !merge(refs.resolve(node)?.schema, always)) return false;
    return COMBINATORS.every((keyword) => {
      const branches = node[keyword] ?? [];
      const inAll = always && keyword === "allOf";
      return Array.isArray(branches) && branches.every((branch) => merge(branch, inAll));
    });
  };
  if (!merge(root, true)) return undefined;

  const properties = Object.fromEntries(
    [...variants].map(([name, anyOf]) => [name, anyOf.length === 1 ? (anyOf[0] as Json) : { anyOf }]),
  );
  const schema: JsonObject = { ...omit(root, ...COMBINATORS, "$ref"), type: "object", properties };
  if (required.size > 0) schema.required = [...required];
  return schema;
}
