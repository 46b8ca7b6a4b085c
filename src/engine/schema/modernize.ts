import { isObject, type JsonObject, omit } from "../json/value.ts";
import { groupBy } from "../lists.ts";
import { type Dialect, ignoresRefSiblings } from "./dialect.ts";
import { isDefinedIn, KEYWORDS } from "./keywords.ts";
import { addCondition, addOrigin, originOf } from "./normal-form.ts";
import { declaredTypes } from "./types.ts";

/** Whether the dialect applies this keyword. An ignored keyword must stay out of the normal form (2020-12). */
export function appliesInDialect(keyword: string, node: JsonObject, dialect: Dialect): boolean {
  const role = KEYWORDS.get(keyword)?.role;
  // After draft 4, `id` is an unknown keyword, and those are kept.
  if (role === "address") return keyword === "id" && !isDefinedIn(dialect, keyword);
  if (role !== "constraint") return true;
  if (ignoresRefSiblings(dialect) && typeof node.$ref === "string") return keyword === "$ref";
  return keyword === "additionalItems" || isDefinedIn(dialect, keyword);
}

/** In 2019-09, the items that `contains` finds are still unevaluated. A double `not` gives the same result, and evaluates no item. */
export function hideContainedItems(node: JsonObject): JsonObject {
  if (node.contains === undefined) return node;
  const rest = omit(node, "contains", "minContains", "maxContains");
  const contains = omit(node, ...Object.keys(rest));
  addOrigin(rest, originOf(node));
  addCondition(rest, { not: { not: contains } });
  return rest;
}

/** The keywords that `modernize` rewrites, besides a list under `items`. */
export const LEGACY_KEYWORDS: ReadonlySet<string> = new Set([
  ...["nullable", "exclusiveMinimum", "exclusiveMaximum"],
  ...["additionalItems", "dependencies"],
]);

/** Rewrites the keywords of older dialects in place. Each has one meaning, so it is read whatever dialect is declared. */
export function modernize(node: JsonObject): void {
  if (node.nullable !== undefined) {
    const types = declaredTypes(node);
    if (node.nullable === true && types) node.type = types.length === 1 ? "null" : types;
    // Left in, it would widen a type hint.
    delete node.nullable;
  }
  modernizeBounds(node);
  if (Array.isArray(node.items) && node.prefixItems === undefined) {
    node.prefixItems = node.items;
    addOrigin(node, { sourceKeywords: { prefixItems: "items", items: "additionalItems" } });
    if (node.additionalItems === undefined) delete node.items;
    else node.items = node.additionalItems;
  }
  if (node.additionalItems !== undefined) delete node.additionalItems;
  if (!isObject(node.dependencies)) return;
  for (const [keyword, value] of Object.entries(splitDependencies(node.dependencies))) {
    const target = node[keyword] === undefined ? node : {};
    if (target !== node) addCondition(node, target);
    target[keyword] = value;
    addOrigin(target, { sourceKeywords: { ...originOf(target).sourceKeywords, [keyword]: "dependencies" } });
  }
  delete node.dependencies;
}

/** Each inclusive bound, with its exclusive counterpart. */
export const BOUNDS = [
  ["minimum", "exclusiveMinimum"],
  ["maximum", "exclusiveMaximum"],
] as const;

/** Rewrites draft-04's `minimum: 5, exclusiveMinimum: true` as `exclusiveMinimum: 5`, in place. */
export function modernizeBounds(node: JsonObject): void {
  for (const [bound, exclusive] of BOUNDS) {
    const limit = node[bound];
    if (node[exclusive] === true && typeof limit === "number") {
      node[exclusive] = limit;
      delete node[bound];
    } else if (typeof node[exclusive] === "boolean") delete node[exclusive];
  }
}

/** The `dependentRequired` and `dependentSchemas` that say the same as `dependencies`. An empty one is left out. */
export function splitDependencies(dependencies: JsonObject): JsonObject {
  const split = groupBy(Object.entries(dependencies), ([, value]) => Array.isArray(value));
  const [names, schemas] = [split.get(true), split.get(false)];
  return {
    ...(names && { dependentRequired: Object.fromEntries(names) }),
    ...(schemas && { dependentSchemas: Object.fromEntries(schemas) }),
  };
}
