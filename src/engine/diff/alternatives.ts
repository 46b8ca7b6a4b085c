/** What one combination of union branches accepts, for one kind of value. */
import { memoize } from "../cache/memoize.ts";
import { includesJson, type Json, type JsonType, jsonEqual, jsonTypeOf } from "../json/value.ts";
import { KEYWORDS } from "../schema/keywords.ts";
import { type Alternative, forEachAlternative } from "../schema/merge/alternatives.ts";
import { propertyOf, requiredNames } from "../schema/merge/members.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { below, originOf } from "../schema/normal-form.ts";
import { passesScalarKeywords, validateNode } from "../schema/validator.ts";
import { isBlank } from "../schema/walk.ts";
import { ENDS, isIntegerOnly, numberLimit } from "./limits.ts";
import { discriminatorsOf } from "./pairing.ts";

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

function kindOfType(type: JsonType): Kind {
  return type === "integer" ? "number" : type;
}

export function kindOf(value: Json): Kind {
  return kindOfType(jsonTypeOf(value));
}

/** Whether `type`, `enum` and `const` allow some value of this kind. */
export function mayBe({ types, values }: MergedSchema, kind: Kind): boolean {
  if (types?.every((type) => kindOfType(type) !== kind)) return false;
  return values?.some((value) => kindOf(value) === kind) ?? true;
}

/** Whether it is certain that every value of this kind is accepted, apart from exclusions. */
export function acceptsAllOf(merged: MergedSchema, kind: Kind): boolean {
  if (!mayBe(merged, kind) || merged.values || merged.dangling.length > 0) return false;
  if (kind === "number" && merged.types?.includes("number") === false) return false;
  return merged.parts.every(
    ({ schema }) =>
      schema.if === undefined &&
      !originOf(schema).unread &&
      Object.entries(schema).every(
        ([key, value]) => KEYWORDS.get(key)?.on !== kind || hasNoEffect(key, value),
      ),
  );
}

function hasNoEffect(keyword: string, value: Json): boolean {
  if (keyword === "contains") return false;
  // These have an effect only through `contains`.
  if (keyword === "minContains" || keyword === "maxContains") return true;
  if (keyword === "uniqueItems") return value === false;
  if (keyword === "propertyNames" && jsonEqual(value, { type: "string" })) return true;
  if (value === 0) return /^min[A-Z]/.test(keyword);
  return Array.isArray(value) ? value.length === 0 : isBlank(value);
}

/** The reference validator's verdict. Null where a problem in the schema prevents one. */
export function verdictOn({ sources }: MergedSchema, value: Json): boolean | null {
  const verdicts = sources.map(({ schema }) => validateNode(schema, value).valid);
  return verdicts.includes(false) ? false : verdicts.includes(null) ? null : true;
}

const FINITE_KINDS: Partial<Record<Kind, Json[]>> = { null: [null], boolean: [true, false] };
const MAX_RANGE = 100;

/** The values of one kind that a schema accepts. Undefined if they cannot be listed. */
export function listValues(merged: MergedSchema, kind: Kind, expandRanges: boolean): Json[] | undefined {
  const candidates =
    merged.values?.filter((value) => kindOf(value) === kind) ??
    FINITE_KINDS[kind] ??
    (kind === "number" && expandRanges ? shortRange(merged) : undefined);
  const verdicts = candidates?.map((value) => verdictOn(merged, value));
  return verdicts?.includes(null) ? undefined : candidates?.filter((_, i) => verdicts?.[i]);
}

function shortRange(merged: MergedSchema): number[] | undefined {
  const [min = -Infinity, max = Infinity] = ENDS.map((end) => numberLimit(merged, end, true)?.value);
  if (!isIntegerOnly(merged) || max - min > MAX_RANGE) return undefined;
  return Array.from({ length: max - min + 1 }, (_, i) => min + i);
}

function exclusionsOf({ merged: { merger, parts }, choices }: Alternative): Exclusion[] {
  const negated = parts.flatMap((part) => below(part, "not"));
  const siblings = choices.flatMap(({ union, index }) =>
    union.keyword === "oneOf" ? union.branches.toSpliced(index, 1) : [],
  );
  return [
    ...negated.map((source): Exclusion => ({ keyword: "not", merged: merger.merge([source]) })),
    ...siblings.map((source): Exclusion => ({ keyword: "oneOf", merged: merger.merge([source]) })),
  ];
}

/** The exclusions that may reject some value of this kind, or "all" when one rejects every value. */
export function exclusionsFor(alternative: Alternative, kind: Kind): Exclusion[] | "all" {
  const exclusions: Exclusion[] = [];
  for (const exclusion of exclusionsOf(alternative)) {
    const others = alternativesOf(exclusion.merged);
    if (others?.some((other) => acceptsAllOf(other.merged, kind) && exclusionsOf(other).length === 0))
      return "all";
    if (!others?.every((other) => areDisjoint(alternative.merged, other.merged, kind)))
      exclusions.push(exclusion);
  }
  return exclusions;
}

/** How deep required keys are followed, since they can be recursive. */
const MAX_DEPTH = 2;

/** True only if it is certain that no value of this kind matches both. Unions are ignored. */
function areDisjoint(a: MergedSchema, b: MergedSchema, kind: Kind, depth = 0): boolean {
  if (!mayBe(a, kind) || !mayBe(b, kind)) return true;
  const rejectsAll = (merged: MergedSchema, values: Json[] | undefined): boolean =>
    values?.every((value) => kindOf(value) !== kind || failsAlone(merged, value)) ?? false;
  if (rejectsAll(b, a.values) || rejectsAll(a, b.values)) return true;
  if (kind !== "object" || depth >= MAX_DEPTH) return false;
  return [...requiredNames(a), ...requiredNames(b)].some((name) => {
    const [tag, otherTag] = [discriminatorsOf(a).get(name), discriminatorsOf(b).get(name)];
    if (tag !== undefined && otherTag !== undefined) return !jsonEqual(tag, otherTag);
    const [left, right] = [propertyOf(a, name), propertyOf(b, name)];
    return KINDS.every((inner) => areDisjoint(left, right, inner, depth + 1));
  });
}

/** True if a value breaks `enum` or a scalar keyword. The validator would also apply the exclusion that is in question. */
function failsAlone(merged: MergedSchema, value: Json): boolean {
  if (merged.values && !includesJson(merged.values, value)) return true;
  if (typeof value === "number" && !Number.isInteger(value) && isIntegerOnly(merged)) return true;
  return !merged.parts.every(({ schema }) => passesScalarKeywords(schema, value));
}
