import { canonicalJson, isObject, type Json, type JsonObject, omit } from "../../json/value.ts";
import { UNEVALUATED } from "../../schema/keywords.ts";
import { BOUNDS } from "../../schema/modernize.ts";
import { addCondition, originOf, reachableNodes, schemaList } from "../../schema/normal-form.ts";
import { isBlank, maxItemsOf, type Schema } from "../../schema/walk.ts";

/** The dialects that `z.toJSONSchema` can be asked for. */
export type TargetDialect = "2020-12" | "draft-07" | "draft-04" | "openapi-3.0";

const BEYOND_DRAFT_07 = [...UNEVALUATED, "minContains", "maxContains"];
const BEYOND_DRAFT_04 = [...BEYOND_DRAFT_07, "contains", "propertyNames", "if"];

export function dialectOf(zodTarget: string): TargetDialect {
  if (zodTarget === "openapi-3.0") return zodTarget;
  if (/^draft-0?7$/.test(zodTarget)) return "draft-07";
  return /^draft-0?4$/.test(zodTarget) ? "draft-04" : "2020-12";
}

/** False when the schema uses a keyword that the draft lacks, or its author chose `prefixItems`. */
export function canExpress(schema: Schema, dialect: TargetDialect): boolean {
  if (dialect === "2020-12" || dialect === "openapi-3.0") return true;
  const beyond = dialect === "draft-07" ? BEYOND_DRAFT_07 : BEYOND_DRAFT_04;
  return [...reachableNodes(schema)].every(
    (node) => !hadPrefixItems(node) && beyond.every((keyword) => node[keyword] === undefined),
  );
}

/** Moves `$ref` into an `allOf`, because older drafts ignore the keywords next to a `$ref`. */
export function wrapRef(json: JsonObject): JsonObject {
  const wrapped = omit(json, "$ref");
  addCondition(wrapped, { $ref: json.$ref as string });
  return wrapped;
}

/** Rewrites what was just written for `node`, in place, into an older dialect. */
export function rewriteForDialect(json: JsonObject, node: JsonObject, dialect: TargetDialect): JsonObject {
  if (Array.isArray(json.prefixItems) && !(hadPrefixItems(node) && itemsCoverTuple(node))) {
    if (json.items !== undefined) json.additionalItems = json.items;
    json.items = json.prefixItems;
    delete json.prefixItems;
  }
  for (const keyword of ["dependentRequired", "dependentSchemas"]) {
    const dependencies = json[keyword];
    if (!isObject(dependencies)) continue;
    delete json[keyword];
    if (json.dependencies === undefined) json.dependencies = dependencies;
    else addCondition(json, { dependencies });
  }
  // Without `minContains`, it would demand one match.
  if (json.minContains === 0) delete json.contains;
  if (dialect !== "draft-07") rewriteForDraft04(json);
  if (dialect === "openapi-3.0") rewriteTypeList(json);
  return json;
}

function rewriteForDraft04(json: JsonObject): void {
  if (json.const !== undefined) {
    if (json.enum === undefined) json.enum = [json.const];
    else addCondition(json, { enum: [json.const] });
    delete json.const;
  }
  for (const [bound, exclusive] of BOUNDS) {
    const limit = json[exclusive];
    if (typeof limit !== "number") continue;
    if (json[bound] !== undefined) addCondition(json, { [bound]: json[bound] });
    json[bound] = limit;
    json[exclusive] = true;
  }
}

/** OpenAPI 3.0 has neither lists of types nor a null type. */
function rewriteTypeList(json: JsonObject): void {
  if (json.type !== "null" && !Array.isArray(json.type)) return;
  const types = [json.type].flat();
  const nullable: JsonObject = types.includes("null") ? { nullable: true } : {};
  const branches = types.filter((type) => type !== "null").map((type) => ({ type, ...nullable }));
  delete json.type;
  if (branches.length === 1) Object.assign(json, branches[0]);
  else if (branches.length > 1) addCondition(json, { anyOf: branches });
  else Object.assign(json, { type: "string", nullable: true, enum: [null] });
}

/** Each tuple syntax fails in some client, so the author's choice is kept where possible. */
function hadPrefixItems(node: JsonObject): boolean {
  return node.prefixItems !== undefined && originOf(node).sourceKeywords?.prefixItems === undefined;
}

/** Whether `items` allows the tuple's own elements too, so that a draft-07 reader rejects no valid array. */
function itemsCoverTuple(node: JsonObject): boolean {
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
