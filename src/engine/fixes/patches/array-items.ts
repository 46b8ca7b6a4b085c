import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { constraintsOf } from "../../schema/keywords.ts";
import { declaredTypes } from "../../schema/types.ts";
import type { Patch } from "../patch.ts";
import { distinctSchemas } from "./merge-branches.ts";

/** Adds an `items` that every client can read and that rejects nothing new. `tuple` is the array's `prefixItems`. */
export function withItems(node: JsonObject, tuple: Json[]): JsonObject {
  const limit = Math.min(
    node.items === false ? tuple.length : Infinity,
    typeof node.maxItems === "number" ? node.maxItems : Infinity,
  );
  const closed = node.items === false ? { ...node, maxItems: limit } : node;
  if (tuple.length === 0 || limit > tuple.length) return { ...closed, items: {} };
  // No element lies beyond the tuple, so `items` can repeat it for clients that drop `prefixItems`.
  const anyOf = structuredClone(distinctSchemas(tuple));
  return { ...closed, items: anyOf.length === 1 ? (anyOf[0] as Json) : { anyOf } };
}

export const arrayItems: Patch = {
  summary: "Adds an `items` that rules out nothing new.",
  effects: ["keeps"],
  propose({ node, refs, keywords }) {
    if (!isObject(node) || !declaredTypes(node)?.includes("array")) return undefined;
    if (node.items !== undefined && node.items !== false) return undefined;
    if (keywords.has("unevaluatedItems"))
      return "Adding `items` would change what `unevaluatedItems` rejects.";
    const tuple = refs.dialect === "2020-12" && Array.isArray(node.prefixItems) ? node.prefixItems : [];
    return {
      title: "Give the array `items`",
      effect: "keeps",
      explanation:
        "The new `items` allows every element that passed before; a real type would tell the model more.",
      node: withItems(node, tuple),
    };
  },
};

export const stringItems: Patch = {
  summary: "Makes the untyped items of an array strings.",
  effects: ["narrows"],
  propose({ node }) {
    if (!isObject(node) || !declaredTypes(node)?.includes("array") || node.prefixItems) return undefined;
    const { items = {} } = node;
    if (!isObject(items) || constraintsOf(items).length > 0) return undefined;
    return {
      title: "Make it an array of strings",
      effect: "narrows",
      explanation: "Some clients assume strings already; elements of any other type will be rejected.",
      node: { ...node, items: { type: "string", ...items } },
    };
  },
};
