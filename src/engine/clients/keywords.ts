import { isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";
import { COMBINATORS, propertiesOf, requiredOf } from "../schema/walk.ts";
import { type ClientRule, hasAny, keywordSet, listOf } from "./rule.ts";
import type { ViewDraft } from "./view-draft.ts";
import { codeList } from "./wording.ts";

/** The keywords that limit what is accepted. */
const CONSTRAINTS = keywordSet(
  "type enum const $ref $dynamicRef allOf anyOf oneOf not if then else properties required additionalProperties " +
    "patternProperties propertyNames unevaluatedProperties dependencies dependentRequired dependentSchemas " +
    "minProperties maxProperties items prefixItems additionalItems unevaluatedItems contains minContains maxContains " +
    "minItems maxItems uniqueItems minLength maxLength pattern minimum maximum exclusiveMinimum exclusiveMaximum " +
    "multipleOf",
);

/** Annotations that change what a model writes. */
const HINTS = keywordSet("description default format nullable");

/** True for `{}` and for a schema of annotations alone. */
export function isUnconstrained(schema: Json | undefined): boolean {
  return isObject(schema) && !Object.keys(schema).some((keyword) => CONSTRAINTS.has(keyword));
}

/** True when nothing in the schema itself names or leads to a type. */
export function isTypeless(node: JsonObject): boolean {
  return node.type === undefined && node.$ref === undefined && !hasAny(node, COMBINATORS);
}

export function hasType(node: Json | undefined, type: string): boolean {
  return isObject(node) && (node.type === type || listOf(node.type).includes(type));
}

/** The `X` of `type: [X, "null"]`. */
export function nullableType({ type }: JsonObject): Json | undefined {
  return Array.isArray(type) && type.length === 2 && type.includes("null")
    ? type.find((name) => name !== "null")
    : undefined;
}

/** False for a keyword that changes nothing for the model, such as zod's safe-integer bounds. */
function mattersToModel(keyword: string, value: Json | undefined): boolean {
  if (keyword === "minimum" || keyword === "maximum")
    return typeof value === "number" && Math.abs(value) < Number.MAX_SAFE_INTEGER;
  if (keyword === "additionalProperties") return isObject(value) && !isUnconstrained(value);
  if (keyword === "propertyNames") return !isObject(value) || Object.keys(value).join() !== "type";
  return CONSTRAINTS.has(keyword) || (HINTS.has(keyword) && value !== null && value !== "");
}

/** Reports that keywords of a node do not reach the model. */
export function reportDropped(
  node: JsonObject,
  dropped: string[],
  view: Pick<ViewDraft, "rewrote">,
  when = "",
): undefined {
  const missed = dropped.filter((keyword) => mattersToModel(keyword, node[keyword]));
  const named = missed.length > 0 ? missed : dropped;
  view.rewrote(
    missed.length > 0 ? "model-told-less" : "none",
    (at) => `drops ${codeList(named)} from ${at}${when}`,
  );
}

/** The node with only the keywords that `keeps` accepts, or undefined if that is all of them. */
export function keepKeywords(
  node: JsonObject,
  keeps: (keyword: string) => boolean,
  view: ViewDraft,
): JsonObject | undefined {
  const keywords = Object.keys(node);
  if (keywords.every(keeps)) return undefined;
  const kept: JsonObject = {};
  const dropped: string[] = [];
  for (const keyword of keywords) {
    if (keeps(keyword)) setOwn(kept, keyword, node[keyword] as Json);
    else dropped.push(keyword);
  }
  reportDropped(node, dropped, view);
  return kept;
}

export const pruneRequired: ClientRule["enter"] = (node, view) => {
  if (node.type !== "object" || !isObject(node.properties) || !node.required) return undefined;
  const isDeclared = (name: string): boolean => Object.hasOwn(propertiesOf(node), name);
  const absent = requiredOf(node).filter((name) => !isDeclared(name));
  if (absent.length === 0) return undefined;
  view.rewrote("model-misled", (at) => `does not tell the model that ${at} requires ${codeList(absent)}`);
  return { ...node, required: requiredOf(node).filter(isDeclared) };
};

export function addRootProperties(schema: JsonObject, view: ViewDraft): JsonObject | undefined {
  if (schema.properties) return undefined;
  view.rewrote("none", () => "adds empty `properties` to the root");
  return { ...schema, properties: {} };
}

/** True when closing the object would forbid a property that one of its branches declares. */
export function hidesBranchProperties(node: JsonObject): boolean {
  const isHidden = (name: string): boolean => !Object.hasOwn(propertiesOf(node), name);
  return COMBINATORS.some((keyword) =>
    listOf(node[keyword]).some((branch) => Object.keys(propertiesOf(branch)).some(isHidden)),
  );
}

export function closeRoot(schema: JsonObject, view: ViewDraft): JsonObject | undefined {
  const { additionalProperties: others, properties = {} } = schema;
  if (others === false && schema.properties) return undefined;
  if ((isObject(others) && !isUnconstrained(others)) || hidesBranchProperties(schema))
    view.rewrote("model-misled", () => "closes the root, which forbids arguments that this tool takes");
  else view.rewrote("none", () => "closes the root with `additionalProperties: false`");
  return { ...schema, properties, additionalProperties: false };
}
