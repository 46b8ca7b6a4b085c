import { splitPointer } from "../json/pointer.ts";
import type { Json, JsonType } from "../json/value.ts";
import { otherKeysOf } from "../schema/merge/members.ts";
import { acceptsNothing, type MergedSchema } from "../schema/merge/merger.ts";
import { typesOf, writtenTypes } from "../schema/normal-form.ts";
import { commonTypes } from "../schema/types.ts";
import { shorten } from "../text.ts";
import {
  divisorsOf,
  type Limit,
  numberLimit,
  SIZES,
  type Sized,
  sizeLimit,
  stringPatterns,
} from "./limits.ts";
import type { TreeSide } from "./types.ts";

const MAX_DESCRIPTION = 600;
const MAX_CONSTRAINTS = 160;
const MAX_VALUES = 8;

/** `content` is `schema` itself or, for a union of one thing and null, that thing. */
export function describeSide(
  merged: MergedSchema,
  content: MergedSchema,
  required: boolean,
  cycle: boolean,
): TreeSide {
  const [holder] = merged.parts;
  const ref = first(content, "$ref") ?? content.dangling.map((text) => splitPointer(text).at(-1) ?? text)[0];
  const description = first(merged, "description") ?? first(content, "description");
  const isIntersection = merged.parts.some(
    ({ schema }) => Array.isArray(schema.allOf) && schema.allOf.length > 1,
  );
  return {
    pointer: merged.pointer,
    types: shownTypes(merged),
    typeDeclared: writtenTypes(holder?.schema ?? {}) !== undefined,
    required,
    union: merged.unions[0]?.keyword ?? (isIntersection ? "allOf" : null),
    ref: typeof ref === "string" ? shorten(ref) : null,
    cycle,
    dangling: content.dangling.length > 0,
    constraints: shorten(constraintsOf(content).join(" · "), MAX_CONSTRAINTS),
    description: typeof description === "string" ? shorten(description, MAX_DESCRIPTION) : null,
  };
}

function first(merged: MergedSchema, keyword: string): Json | undefined {
  return merged.parts.find(({ schema }) => schema[keyword] !== undefined)?.schema[keyword];
}

/** The types to show. Null means any. */
export function shownTypes(merged: MergedSchema): JsonType[] | null {
  if (acceptsNothing(merged)) return [];
  const types = merged.sources.map(({ schema }) => typesOf(schema)).reduce(commonTypes, undefined);
  return types ?? writtenTypes(merged.parts[0]?.schema ?? {}) ?? null;
}

function constraintsOf(merged: MergedSchema): string[] {
  const [format, fallback] = [first(merged, "format"), first(merged, "default")];
  const sizes = (Object.keys(SIZES) as Sized[]).map((type) => {
    const [min, max] = [sizeLimit(merged, type, "min"), sizeLimit(merged, type, "max")];
    const range = rangeText(min, max);
    return range && `${range} ${(max ?? min)?.value === 1 ? SIZES[type].one : SIZES[type].many}`;
  });
  return [
    merged.values && valuesText(merged.values),
    rangeText(numberLimit(merged, "min", false), numberLimit(merged, "max", false)),
    ...divisorsOf(merged).map((divisor) => `multiple of ${divisor}`),
    ...sizes,
    first(merged, "uniqueItems") === true && "no repeats",
    acceptsNothing(otherKeysOf(merged)) && "no other keys",
    typeof format === "string" && format,
    fallback !== undefined && `default ${shorten(JSON.stringify(fallback))}`,
    ...stringPatterns(merged).map((pattern) => `/${shorten(pattern)}/`),
  ].filter((text): text is string => Boolean(text));
}

function valuesText(values: Json[]): string {
  const shown = values.slice(0, MAX_VALUES).map((value) => shorten(JSON.stringify(value)));
  return [...shown, ...(values.length > MAX_VALUES ? [`${values.length - MAX_VALUES} more`] : [])].join(
    " | ",
  );
}

function rangeText(min: Limit | undefined, max: Limit | undefined): string {
  if (min?.value === Number.MIN_SAFE_INTEGER && max?.value === Number.MAX_SAFE_INTEGER)
    return "safe integers";
  if (min && max && !min.exclusive && !max.exclusive) {
    return min.value === max.value ? `exactly ${min.value}` : `${min.value} to ${max.value}`;
  }
  const ends = [
    min && `${min.exclusive ? ">" : "≥"} ${min.value}`,
    max && `${max.exclusive ? "<" : "≤"} ${max.value}`,
  ];
  return ends.filter(Boolean).join(", ");
}
