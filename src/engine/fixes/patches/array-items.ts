import { isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import { constraintsOf } from "../../schema/keywords.ts";
import { declaredTypes } from "../../schema/types.ts";
import { isBlank, maxItemsOf } from "../../schema/walk.ts";
import { type Patch, replaceKeyword } from "../patch.ts";
import { withNotes } from "./describe-keyword.ts";
import { distinctSchemas } from "./merge-branches.ts";

/** Adds an `items` that every client can read and that rejects nothing new. `tuple` is the array's `prefixItems`. */
export function withItems(node: JsonObject, tuple: Json[]): JsonObject {
  const limit = maxItemsOf(node, tuple, node.items);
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
    if (!declaredTypes(node)?.includes("array")) return undefined;
    if (node.items !== undefined && node.items !== false) return undefined;
    if (keywords.has("unevaluatedItems"))
      return "Write `items` in place of `unevaluatedItems`, with the type of the elements.";
    const tuple = refs.dialect === "2020-12" && Array.isArray(node.prefixItems) ? node.prefixItems : [];
    return {
      title: `Give the ${tuple.length > 0 ? "tuple" : "array"} \`items\``,
      explanation: "The new `items` allows every element that passed before.",
      node: withItems(node, tuple),
    };
  },
};

export const tupleToArray: Patch = {
  summary: "Writes a tuple of one type as an array of that type. It narrows if more elements could follow.",
  effects: ["keeps", "narrows"],
  propose({ node, refs, keywords }) {
    if (keywords.has("unevaluatedItems")) return undefined;
    const [keyword, restKeyword] = Array.isArray(node.items)
      ? ["items", "additionalItems"]
      : ["prefixItems", "items"];
    const [tuple, rest = true] = [node[keyword], node[restKeyword]];
    // Older drafts ignore `prefixItems`.
    if (!Array.isArray(tuple) || (keyword === "prefixItems" && refs.dialect !== "2020-12")) return undefined;
    const [items, another] = distinctSchemas(isObject(rest) && !isBlank(rest) ? [...tuple, rest] : tuple);
    if (!isObject(items) || another !== undefined) return undefined;
    const limit = maxItemsOf(node, tuple, rest);
    const isOpen = limit > tuple.length && isBlank(rest);
    const descriptions = tuple.map((element) => (isObject(element) && element.description) || "");
    const isAlike = descriptions.every((description) => description === descriptions[0]);
    const array = replaceKeyword(omit(node, restKeyword), keyword, {
      items: isAlike ? items : omit(items, "description", "title"),
      ...(isOpen ? { maxItems: tuple.length } : rest === false && { maxItems: limit }),
    });
    return {
      title: `Write the tuple as an array of its one type${isAlike ? "" : ", and move its elements' descriptions into its own"}`,
      effect: isOpen ? "narrows" : "keeps",
      explanation: isOpen ? "A longer array will be rejected." : "All its elements have the same schema.",
      node: withNotes(array, isAlike ? [] : [`elements: ${descriptions.join("; ")}`]),
    };
  },
};

export const stringItems: Patch = {
  summary: "Makes the untyped items of an array strings.",
  effects: ["narrows"],
  propose({ node }) {
    if (!declaredTypes(node)?.includes("array") || node.prefixItems) return undefined;
    const { items = {} } = node;
    if (!isObject(items) || constraintsOf(items).length > 0) return undefined;
    return {
      title: "Make it an array of strings",
      explanation: "Elements of any other type will be rejected, so write their real type if it differs.",
      node: { ...node, items: { type: "string", ...items } },
    };
  },
};
