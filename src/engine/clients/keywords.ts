/** The steps by which clients read a raw schema, and take keywords out of it. */
import { memoize } from "../cache/memoize.ts";
import { attempt } from "../errors.ts";
import { isObject, type Json, type JsonObject, listOf, omit } from "../json/value.ts";
import { isConstraint } from "../schema/keywords.ts";
import { COMBINATORS, propertiesOf, requiredOf } from "../schema/walk.ts";
import { codeList } from "../text.ts";
import type { ViewDraft } from "./drafts.ts";

/** Annotations that change what a model writes. */
const HINTS = keywordSet("description default format nullable");

/** True for `{}` and for a schema of annotations alone. */
export function isUnconstrained(schema: Json | undefined): boolean {
  return isObject(schema) && !Object.keys(schema).some(isConstraint);
}

/** True when nothing in the schema itself names or leads to a type. */
export function isTypeless(node: JsonObject): boolean {
  return node.type === undefined && node.$ref === undefined && !hasAny(node, COMBINATORS);
}

export function hasType(node: Json | undefined, type: string): boolean {
  return isObject(node) && (node.type === type || listOf(node.type).includes(type));
}

export function isNullBranch(branch: Json): boolean {
  return isObject(branch) && branch.type === "null";
}

const ASKS_FOR_NULL =
  /\b(pass|send|set|use)\b[^.]{0,30}\bnull\b|\bnull\W? (to|clears|removes|resets|unsets)\b/i;

/** True for a description such as "Pass null to clear it". */
export function asksForNull({ description }: JsonObject): boolean {
  return typeof description === "string" && ASKS_FOR_NULL.test(description);
}

export function hasNoProperties(node: JsonObject): boolean {
  return !isObject(node.properties) || Object.keys(node.properties).length === 0;
}

export function optionalNames(node: Json): string[] {
  const required = new Set(requiredOf(node));
  return Object.keys(propertiesOf(node)).filter((name) => !required.has(name));
}

export function requiredByAll(branches: Json[]): string[] {
  return requiredOf(branches[0]).filter((name) => branches.every((each) => requiredOf(each).includes(name)));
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
  return isConstraint(keyword) || (HINTS.has(keyword) && value !== null && value !== "");
}

/** Reports that keywords of a node do not reach the model. */
export function reportDropped(node: JsonObject, dropped: string[], view: ViewDraft, when = ""): undefined {
  const missed = dropped.filter((keyword) => mattersToModel(keyword, node[keyword]));
  const harm = missed.length > 0 ? "model-told-less" : "none";
  view.report((at) => `drops ${codeList(missed.length > 0 ? missed : dropped)} from ${at}${when}`, { harm });
}

/** Removes and reports those of these keywords that the node has. Undefined if it has none. */
export function dropKeywords(node: JsonObject, keywords: string[], view: ViewDraft): JsonObject | undefined {
  const dropped = keywords.filter((keyword) => node[keyword] !== undefined);
  if (dropped.length === 0) return undefined;
  reportDropped(node, dropped, view);
  return omit(node, ...dropped);
}

/** True when closing the object would forbid a property that one of its branches declares. */
export function hidesBranchProperties(node: JsonObject): boolean {
  const isHidden = (name: string): boolean => !Object.hasOwn(propertiesOf(node), name);
  return COMBINATORS.some((keyword) =>
    listOf(node[keyword]).some((branch) => Object.keys(propertiesOf(branch)).some(isHidden)),
  );
}

/** The JSON Pointer of a local `$ref`, for clients that follow no anchors or URLs. */
export function pointerOfRef($ref: Json | undefined): string | undefined {
  if (typeof $ref !== "string" || !/^#(\/|$)/.test($ref)) return undefined;
  return attempt(() => decodeURIComponent($ref.slice(1)));
}

/** True where draft-07, which ignores `prefixItems`, checks the first elements against an `items` that limits them. */
export function misreadsTuple({ prefixItems, items }: JsonObject): boolean {
  return Boolean(prefixItems) && items !== undefined && items !== true && !isUnconstrained(items);
}

const encoder = new TextEncoder();

/** The size of a schema as compact JSON in UTF-8. */
export const bytesOf = memoize((schema: JsonObject) => {
  const text = JSON.stringify(schema);
  return /[\u0080-\uffff]/.test(text) ? encoder.encode(text).length : text.length;
});

export function keywordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(" "));
}

export function hasAny(node: JsonObject, keywords: Iterable<string>): boolean {
  for (const keyword of keywords) if (node[keyword] !== undefined) return true;
  return false;
}

/** A copy with `text` after its description, and without the keywords that the text replaces. */
export function describe(
  node: JsonObject,
  text: string,
  separator: string,
  moved: string[] = [],
): JsonObject {
  const { description } = node;
  const lead = typeof description === "string" && description !== "" ? description + separator : "";
  const copy = omit(node, ...moved);
  copy.description = lead + text;
  return copy;
}
