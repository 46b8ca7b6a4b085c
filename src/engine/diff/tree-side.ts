import { splitPointer } from "../json/pointer.ts";
import type { Json, JsonType } from "../json/value.ts";
import { allowsType, declaredTypes, derivedTypes } from "../schema/types.ts";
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
import { otherKeysShape } from "./members.ts";
import { acceptsNothing, type Shape } from "./shape.ts";
import type { TreeSide } from "./types.ts";

const MAX_DESCRIPTION = 600;
const MAX_CONSTRAINTS = 160;
const MAX_VALUES = 8;

/** `content` is `shape` itself or, for a union of one thing and null, that thing. */
export function describeSide(shape: Shape, content: Shape, required: boolean, cycle: boolean): TreeSide {
  const [holder] = shape.written;
  const ref = first(content, "$ref");
  const description = first(shape, "description") ?? first(content, "description");
  const isIntersection = shape.parts.some(({ node }) => Array.isArray(node.allOf) && node.allOf.length > 1);
  return {
    pointer: shape.pointer,
    types: typesOf(shape),
    typeDeclared: declaredTypes(holder?.node) !== undefined,
    required,
    union: shape.unions[0]?.keyword ?? (isIntersection ? "allOf" : null),
    ref: typeof ref === "string" ? shorten(splitPointer(ref).at(-1) ?? ref) : null,
    cycle,
    dangling: content.dangling.length > 0,
    constraints: shorten(constraintsOf(content).join(" · "), MAX_CONSTRAINTS),
    description: typeof description === "string" ? shorten(description, MAX_DESCRIPTION) : null,
  };
}

function first(shape: Shape, keyword: string): Json | undefined {
  return shape.written.find(({ node }) => node[keyword] !== undefined)?.node[keyword];
}

export function typesOf(shape: Shape): JsonType[] | null {
  if (acceptsNothing(shape)) return [];
  const limits = shape.sources
    .map(({ schema }) => derivedTypes(schema, shape.reader.refs))
    .filter((types) => types !== undefined);
  if (limits.length === 0) return declaredTypes(shape.written[0]?.node) ?? null;
  return [...new Set(limits.flat())].filter((type) => limits.every((types) => allowsType(types, type)));
}

function constraintsOf(shape: Shape): string[] {
  const [format, fallback] = [first(shape, "format"), first(shape, "default")];
  const sizes = (Object.keys(SIZES) as Sized[]).map((type) => {
    const [min, max] = [sizeLimit(shape, type, "min"), sizeLimit(shape, type, "max")];
    const range = rangeText(min, max);
    return range && `${range} ${(max ?? min)?.value === 1 ? SIZES[type].one : SIZES[type].many}`;
  });
  return [
    shape.values && valuesText(shape.values),
    rangeText(numberLimit(shape, "min", false), numberLimit(shape, "max", false)),
    ...divisorsOf(shape).map((divisor) => `multiple of ${divisor}`),
    ...sizes,
    first(shape, "uniqueItems") === true && "no repeats",
    acceptsNothing(otherKeysShape(shape)) && "no other keys",
    typeof format === "string" && format,
    fallback !== undefined && `default ${shorten(JSON.stringify(fallback))}`,
    ...stringPatterns(shape).map((pattern) => `/${shorten(pattern)}/`),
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
