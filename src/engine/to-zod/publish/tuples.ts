/** Each tuple syntax fails in some client, so the author's choice is kept where possible. */

import { canonicalJson, isObject, type Json, type JsonObject } from "../../json/value.ts";
import { originOf, schemaList } from "../../schema/normal-form.ts";
import { isBlank, maxItemsOf } from "../../schema/walk.ts";

export function hadPrefixItems(node: JsonObject): boolean {
  return node.prefixItems !== undefined && originOf(node).sourceKeywords?.prefixItems === undefined;
}

/** Whether `items` allows the tuple's own elements too, so that a draft-07 reader rejects no valid array. */
export function itemsCoverTuple(node: JsonObject): boolean {
  const { items } = node;
  if (isBlank(items)) return true;
  if (!isObject(items)) return false;
  const isOnlyUnion = Array.isArray(items.anyOf) && Object.keys(items).length === 1;
  const allowed = new Set((isOnlyUnion ? (items.anyOf as Json[]) : [items]).map(canonicalJson));
  return schemaList(node, "prefixItems")?.every((element) => allowed.has(canonicalJson(element))) ?? false;
}

/**
 * A tuple that was a list under `items` still needs an `items` once that list has become `prefixItems`.
 * A closed one whose elements are all alike becomes a plain array.
 */
export function withReadableItems(node: JsonObject): JsonObject {
  const tuple = schemaList(node, "prefixItems");
  if (!tuple?.length || hadPrefixItems(node) || node.unevaluatedItems !== undefined) return node;
  const maxItems = maxItemsOf(node, tuple, node.items);
  if (maxItems > tuple.length) return node;
  // No element lies beyond the tuple, so `items` is free to repeat it.
  const anyOf = [...new Map(tuple.map((element) => [canonicalJson(element), element])).values()];
  if (anyOf.length > 1) return { ...node, maxItems, items: { anyOf } };
  const { prefixItems: _same, ...list } = node;
  return { ...list, maxItems, items: anyOf[0] as Json };
}
