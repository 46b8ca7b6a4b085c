import { canonicalJson, isObject, type Json, type JsonObject, mapValues, omit } from "../../json/value.ts";
import { groupBy, uniqueBy } from "../../lists.ts";
import type { RefResolver } from "../../schema/refs.ts";
import { allowsType, declaredTypes, derivedTypes, listedValues } from "../../schema/types.ts";
import { COMBINATORS, propertiesOf, requiredOf } from "../../schema/walk.ts";
import { constraintKeywords, type Patch } from "../patch.ts";

/** The root and its branches, each with whether it applies to every call. Undefined if one cannot be an object. */
function partsOf(root: JsonObject, refs: RefResolver): Map<JsonObject, boolean> | undefined {
  const parts = new Map<JsonObject, boolean>();
  const add = (node: Json | undefined, always: boolean): boolean => {
    if (!isObject(node)) return node === true;
    if (parts.has(node)) return true;
    parts.set(node, always);
    if (!allowsType(declaredTypes(node) ?? ["object"], "object")) return false;
    if (node.$ref !== undefined && !add(refs.resolve(node)?.schema, always)) return false;
    return COMBINATORS.every((keyword) => {
      const branches = node[keyword] ?? [];
      return Array.isArray(branches) && branches.every((each) => add(each, always && keyword === "allOf"));
    });
  };
  return add(root, true) ? parts : undefined;
}

/** The properties of all parts. One that they disagree on becomes an `anyOf`. */
function mergeProperties(parts: JsonObject[], refs: RefResolver): JsonObject {
  const byName = groupBy(
    parts.flatMap((part) => Object.entries(propertiesOf(part))),
    ([name]) => name,
  );
  return mapValues(Object.fromEntries(byName), (entries) => {
    const anyOf = uniqueBy(
      entries.map(([, property]) => property),
      canonicalJson,
    );
    return asEnum(anyOf.length === 1 ? (anyOf[0] as Json) : { anyOf }, refs);
  });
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
    const parts = partsOf(root, refs);
    if (!parts)
      return "A branch at the root is missing or is not an object. Put the union under a property of one root object.";
    const requiredByAll = ["anyOf", "oneOf"].flatMap((keyword) => {
      const lists = branchesOf(root, keyword, refs).map(requiredOf);
      return lists[0]?.filter((name) => lists.every((list) => list.includes(name))) ?? [];
    });
    const always = [...parts].flatMap(([part, applies]) => (applies ? requiredOf(part) : []));
    const required = [...new Set([...always, ...requiredByAll])];
    // What the root says of a property applies in every branch.
    const properties = { ...mergeProperties([...parts.keys()], refs), ...propertiesOf(root) };
    const flat = { ...omit(root, ...COMBINATORS, "$ref"), type: "object", properties };
    const isExact = mergesExactly(root, refs);
    return {
      title: "Flatten the root into one object",
      effect: isExact ? "keeps" : "widens",
      explanation: isExact
        ? "The parts share no property, so one object is equivalent."
        : "The handler must now check which keys go together, and a key that only one branch named must match its schema in every call.",
      node: { ...flat, ...(required.length > 0 && { required }) },
    };
  },
};
