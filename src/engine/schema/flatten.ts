import { joinPointer } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonEqual, omit } from "../json/value.ts";
import type { RefResolver } from "./refs.ts";
import { allowsType, declaredTypes } from "./types.ts";
import { COMBINATORS, propertiesOf, requiredOf } from "./walk.ts";

interface Flattened {
  /** One object with the properties of every branch. A property that branches disagree on becomes an `anyOf`. */
  schema: JsonObject;
  /** The pointer at which each property was first declared. */
  origins: Map<string, string>;
  /** What each alternative required, which the flat schema no longer says. */
  alternatives: string[][];
}

/** Merges the combinators at a schema's root into it, or returns undefined when a branch cannot be an object. */
export function flattenRoot(root: JsonObject, refs: RefResolver): Flattened | undefined {
  const variants = new Map<string, Json[]>();
  const origins = new Map<string, string>();
  const required = new Set<string>();
  const alternatives: string[][] = [];
  const seen = new Set<JsonObject>();

  const merge = (node: Json | undefined, pointer: string, always: boolean): boolean => {
    if (!isObject(node)) return node === true;
    if (seen.has(node)) return true;
    seen.add(node);
    if (!allowsType(declaredTypes(node) ?? ["object"], "object")) return false;
    for (const [name, property] of Object.entries(propertiesOf(node))) {
      const known = variants.get(name) ?? [];
      if (known.length === 0) origins.set(name, joinPointer(pointer, "properties", name));
      // What the root says of a property applies in every branch.
      const isSetByRoot = node !== root && Object.hasOwn(propertiesOf(root), name);
      if (!isSetByRoot && !known.some((other) => jsonEqual(other, property)))
        variants.set(name, [...known, property]);
    }
    if (always) for (const name of requiredOf(node)) required.add(name);
    else if (requiredOf(node).length > 0) alternatives.push(requiredOf(node));
    if (node.$ref !== undefined) {
      const target = refs.resolve(node);
      if (!target || !merge(target.schema, target.pointer, always)) return false;
    }
    return COMBINATORS.every((keyword) => {
      const branches = node[keyword] ?? [];
      const inAll = always && keyword === "allOf";
      return (
        Array.isArray(branches) && branches.every((b, i) => merge(b, joinPointer(pointer, keyword, i), inAll))
      );
    });
  };
  if (!merge(root, "", true)) return undefined;

  const properties = Object.fromEntries(
    [...variants].map(([name, anyOf]) => [name, anyOf.length === 1 ? (anyOf[0] as Json) : { anyOf }]),
  );
  const schema: JsonObject = { ...omit(root, ...COMBINATORS, "$ref"), type: "object", properties };
  if (required.size > 0) schema.required = [...required];
  return { schema, origins, alternatives };
}
