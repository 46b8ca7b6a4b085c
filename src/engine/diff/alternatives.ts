import { memoize } from "../cache/memoize.ts";
import { isObject, type Json, type JsonType, jsonEqual, jsonTypeOf } from "../json/value.ts";
import { KEYWORDS } from "../schema/keywords.ts";
import { type Alternative, forEachAlternative } from "../schema/merge/alternatives.ts";
import { keywordValues } from "../schema/merge/members.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { below, originOf } from "../schema/normal-form.ts";
import { isBlank } from "../schema/walk.ts";

/** The JSON types that have no value in common. An integer is a number with one more constraint. */
export const KINDS = ["object", "array", "string", "number", "boolean", "null"] as const;
export type Kind = (typeof KINDS)[number];

/** Something that an alternative's values must not match: a `not`, or another branch of its `oneOf`. */
export interface Exclusion {
  keyword: "not" | "oneOf";
  merged: MergedSchema;
}

/** One schema for each combination of union branches. Undefined when there are too many combinations. */
export function alternativesOf(start: MergedSchema): Alternative[] | undefined {
  return start.unions.length === 0 ? [{ merged: start, choices: [] }] : expand(start);
}

const expand = memoize((start: MergedSchema): Alternative[] | undefined => {
  const found: Alternative[] = [];
  const isComplete = forEachAlternative(start, { first: "branch" }, (each) => found.push(each) > 0);
  return isComplete ? found : undefined;
});

export function exclusionsOf({ merged, choices }: Alternative): Exclusion[] {
  const { merger } = merged;
  const negated = merged.parts.flatMap((part) => below(part, "not"));
  const siblings = choices.flatMap(({ union, index }) =>
    union.keyword === "oneOf" ? union.branches.toSpliced(index, 1) : [],
  );
  return [
    ...negated.map((source): Exclusion => ({ keyword: "not", merged: merger.merge([source]) })),
    ...siblings.map((source): Exclusion => ({ keyword: "oneOf", merged: merger.merge([source]) })),
  ];
}

function kindOfType(type: JsonType): Kind {
  return type === "integer" ? "number" : type;
}

export function kindOf(value: Json): Kind {
  return kindOfType(jsonTypeOf(value));
}

export function mayHaveType({ types }: MergedSchema, kind: Kind): boolean {
  return types?.some((type) => kindOfType(type) === kind) ?? true;
}

/** Whether `type`, `enum` and `const` allow some value of this kind. */
export function mayBe(merged: MergedSchema, kind: Kind): boolean {
  return mayHaveType(merged, kind) && (merged.values?.some((value) => kindOf(value) === kind) ?? true);
}

function hasNoEffect(keyword: string, value: Json | undefined): boolean {
  if (value === undefined) return true;
  if (keyword === "contains") return false;
  // These have an effect only through `contains`.
  if (keyword === "minContains" || keyword === "maxContains") return true;
  if (keyword === "uniqueItems") return value === false;
  if (keyword === "propertyNames" && jsonEqual(value, { type: "string" })) return true;
  if (value === 0) return /^min[A-Z]/.test(keyword);
  return Array.isArray(value) ? value.length === 0 : isBlank(value);
}

/** Whether the keywords for this kind, apart from `enum` and `const`, accept every value of it. */
export function hasNoConstraints(merged: MergedSchema, kind: Kind): boolean {
  if (kind === "number" && merged.types?.includes("number") === false) return false;
  return merged.parts.every(({ schema }) =>
    Object.keys(schema).every((key) => KEYWORDS.get(key)?.on !== kind || hasNoEffect(key, schema[key])),
  );
}

/** Whether the schema has keywords that may reject a value of any kind, and that are not evaluated here. */
export function isConditional({ parts, dangling }: MergedSchema): boolean {
  return (
    dangling.length > 0 || parts.some(({ schema }) => schema.if !== undefined || originOf(schema).unread)
  );
}

/** Whether every value of this kind is accepted, apart from exclusions. */
export function acceptsAllOf(merged: MergedSchema, kind: Kind): boolean {
  return mayBe(merged, kind) && !merged.values && !isConditional(merged) && hasNoConstraints(merged, kind);
}

/** Whether the schema describes the members of an object or an array. */
export function hasStructure(merged: MergedSchema): boolean {
  return ["properties", "patternProperties", "additionalProperties", "items", "prefixItems"]
    .flatMap((keyword) => keywordValues(merged, keyword))
    .some((value) => (isObject(value) || Array.isArray(value)) && Object.keys(value).length > 0);
}
