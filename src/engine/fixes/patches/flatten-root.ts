import {
  canonicalJson,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  mapValues,
  omit,
} from "../../json/value.ts";
import { uniqueBy } from "../../lists.ts";
import type { RefResolver } from "../../schema/refs.ts";
import { allowsType, declaredTypes, derivedTypes, listedValues } from "../../schema/types.ts";
import { COMBINATORS, propertiesOf, requiredOf } from "../../schema/walk.ts";
import { constraintKeywords, type Patch } from "../patch.ts";

/**
 * Merges the combinators at a schema's root into one object with the properties of every branch. A property that
 * branches disagree on becomes an `anyOf`. Undefined when a branch cannot be an object.
 */
function flattenRoot(root: JsonObject, refs: RefResolver): JsonObject | undefined {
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

const PLAIN = ["type", "properties", "required"];

function branchesOf(root: JsonObject, keyword: string, refs: RefResolver): (Json | undefined)[] {
  const branches = root[keyword];
  return (Array.isArray(branches) ? branches : []).map((branch) =>
    isObject(branch) && constraintKeywords(branch).join() === "$ref" ? refs.resolve(branch)?.schema : branch,
  );
}

/** True for an `allOf` of plain objects with no shared property, which can be merged without changing its meaning. */
function mergesExactly(root: JsonObject, refs: RefResolver): boolean {
  const parts = [root, ...branchesOf(root, "allOf", refs)];
  const names = parts.flatMap((part) => Object.keys(propertiesOf(part)));
  const isPlain = (part: Json | undefined): boolean =>
    isObject(part) &&
    constraintKeywords(part).every(
      (keyword) => PLAIN.includes(keyword) || (part === root && keyword === "allOf"),
    );
  return parts.every(isPlain) && new Set(names).size === names.length;
}

/** The branches' tags, such as `anyOf: [{ const: "a" }, { const: "b" }]`, as one `enum` with its type. */
function asEnum(property: Json, refs: RefResolver): Json {
  const branches =
    isObject(property) && Object.keys(property).join() === "anyOf" ? property.anyOf : undefined;
  const isTag = (branch: Json): branch is JsonObject =>
    isObject(branch) &&
    listedValues(branch) !== undefined &&
    constraintKeywords(branch).filter((keyword) => keyword !== "type").length === 1;
  const [type, another] = derivedTypes(property, refs) ?? [];
  if (!Array.isArray(branches) || !branches.every(isTag) || !type || another) return property;
  const description = [...new Set(branches.flatMap((branch) => branch.description ?? []))].join(" ");
  const values = uniqueBy(
    branches.flatMap((branch) => listedValues(branch) ?? []),
    canonicalJson,
  );
  return { type, enum: values, ...(description && { description }) };
}

export const flattenRootUnion: Patch = {
  summary:
    "Merges the root's branches into one object. It keeps only for an `allOf` of plain objects that share no property. Otherwise it widens, though each key must then always fit its schema.",
  effects: ["keeps", "widens"],
  propose({ root, pointer, refs }) {
    if (pointer !== "" || !COMBINATORS.some((keyword) => keyword in root)) return undefined;
    const flat = flattenRoot(root, refs);
    if (!flat)
      return "A branch at the root is missing or is not an object. Put the union under a property of one root object.";
    const requiredByAll = ["anyOf", "oneOf"].flatMap((keyword) => {
      const lists = branchesOf(root, keyword, refs).map(requiredOf);
      return lists[0]?.filter((name) => lists.every((list) => list.includes(name))) ?? [];
    });
    const required = [...new Set([...requiredOf(flat), ...requiredByAll])];
    const properties = mapValues(propertiesOf(flat), (property, name) =>
      Object.hasOwn(propertiesOf(root), name) ? property : asEnum(property, refs),
    );
    const isExact = mergesExactly(root, refs);
    return {
      title: "Flatten the root into one object",
      effect: isExact ? "keeps" : "widens",
      explanation: isExact
        ? "The parts share no property, so one object is equivalent."
        : "The handler must now check which keys go together, and a key that only one branch named must match its schema in every call.",
      node: { ...flat, properties, ...(required.length > 0 && { required }) },
    };
  },
};
