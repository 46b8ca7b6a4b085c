import { isObject, type Json, type JsonObject, omit } from "../json/value.ts";
import type { ValuePosition } from "./positions.ts";
import { MAX_VALUE_SIZE } from "./scalars.ts";
import { type Variant, variantsOf } from "./variant.ts";

/** An edge case: a value at or just past the limit that one keyword sets. */
export interface Edge {
  keyword: string;
  /** The end of the sample's name, after the argument's name: "at its minimum". */
  label: string;
  value: Json;
}

export const EXTRA_KEY = "extraKey";
const MAX_CONDITIONS = 12;
const MAX_CHOICES = 12;
const OF_EACH_TYPE: Json[] = ["text", 7, true, {}, [], null];

/** The smallest value for each branch and type of an argument's schema. */
export function branchValues(position: ValuePosition): { variant: Variant; value: Json }[] {
  return position.variants.flatMap((variant) => {
    const value = position.smallest([variant]);
    return value === undefined ? [] : [{ variant, value }];
  });
}

/** Values at the limits of a variant, meant to be valid. `base` is an ordinary value of it. */
export function boundaries(position: ValuePosition, variant: Variant, base: Json): Edge[] {
  const edges = new Edges();
  const { choices } = variant;
  if (choices) {
    for (const choice of choices.slice(-MAX_CHOICES).reverse())
      edges.add("enum", `as ${JSON.stringify(choice)}`, choice);
  } else if (typeof base === "number") {
    edges.add("minimum", "at its minimum", statedLimit(variant, "minimum"));
    edges.add("maximum", "at its maximum", statedLimit(variant, "maximum"));
    edges.add("exclusiveMinimum", "just above its limit", variant.limit("exclusiveMinimum") + 1);
    edges.add("exclusiveMaximum", "just below its limit", variant.limit("exclusiveMaximum") - 1);
    edges.add("type", "as a fraction", base + 0.5);
    if (variant.limit("minimum") === -Infinity) edges.add("minimum", "as a negative number", -1);
  } else if (typeof base === "string" && variant.has("format")) {
    edges.add("format", "in another valid spelling", position.build({ lenient: true }, [variant], 1));
  } else if (typeof base === "string") {
    if (position.variants.length > 1) {
      // A validator that coerces may take these for another branch.
      for (const text of ["8", "true"]) edges.add("type", `as the text "${text}"`, text);
    }
    edges.add("minLength", "at its shortest", resized(base, Math.max(0, variant.limit("minLength"))));
    edges.add("maxLength", "at its longest", resized(base, variant.limit("maxLength")));
  } else if (Array.isArray(base)) {
    edges.add("minItems", "with its fewest items", resized(base, Math.max(0, variant.limit("minItems"))));
    edges.add("maxItems", "with its most items", resized(base, variant.limit("maxItems")));
  } else if (isObject(base)) {
    const value = position.below(variant, EXTRA_KEY).smallest();
    if (value !== undefined)
      edges.add("additionalProperties", "with an undeclared key", { ...base, [EXTRA_KEY]: value });
  }
  return edges.list.filter(({ value }) => value !== base && variant.admits(value));
}

/** Values just outside a variant, meant to be invalid. The caller validates them. */
export function nearMisses(position: ValuePosition, variant: Variant, base: Json): Edge[] {
  const edges = new Edges();
  if (variant.choices) edges.add("enum", "outside its choices", otherThan(base));
  else if (typeof base === "number") {
    if (variant.type === "integer") edges.add("type", "as a fraction", base + 0.5);
    edges.add("minimum", "below its minimum", statedLimit(variant, "minimum") - 1);
    edges.add("maximum", "above its maximum", statedLimit(variant, "maximum") + 1);
    edges.add("exclusiveMinimum", "at its excluded limit", variant.limit("exclusiveMinimum"));
    edges.add("exclusiveMaximum", "at its excluded limit", variant.limit("exclusiveMaximum"));
    edges.add("multipleOf", "off its step", base + variant.limit("multipleOf") / 2);
  } else if (typeof base === "string") {
    if (variant.has("pattern")) edges.add("pattern", "against its pattern", "?!");
    edges.add("minLength", "too short", resized(base, variant.limit("minLength") - 1));
    edges.add("maxLength", "too long", resized(base, variant.limit("maxLength") + 1));
  } else if (Array.isArray(base)) {
    edges.add("minItems", "with too few items", resized(base, variant.limit("minItems") - 1));
    edges.add("maxItems", "with too many items", resized(base, variant.limit("maxItems") + 1));
    if (variant.all("uniqueItems").includes(true))
      edges.add("uniqueItems", "with a repeated item", resized(base, base.length + 1));
    const item = wrongType(variantsOf(variant.child(0)));
    if (item !== undefined) edges.add("items", "with an item of the wrong type", base.toSpliced(0, 1, item));
  } else if (isObject(base)) {
    for (const key of variant.required.slice(0, 3)) edges.add("required", `without ${key}`, omit(base, key));
    if (variantsOf(variant.child(EXTRA_KEY)).length === 0) {
      edges.add("additionalProperties", "with an undeclared key", { ...base, [EXTRA_KEY]: "text" });
    }
    for (const key of position.parent ? [...variant.keys.slice(0, 2), EXTRA_KEY] : []) {
      const member = wrongType(variantsOf(variant.child(key)));
      if (member !== undefined)
        edges.add("properties", `with ${key} of the wrong type`, { ...base, [key]: member });
    }
  }
  if (position.parent) edges.add("type", "of the wrong type", wrongType(position.variants));
  return edges.list;
}

/** Values that are just invalid, for each branch of an argument's schema. */
export function branchMisses(position: ValuePosition): Edge[] {
  return branchValues(position).flatMap(({ variant, value }) => nearMisses(position, variant, value));
}

/** Values that break a `then` or `else`, in the value itself or in one of its keys. */
export function conditionalMisses(position: ValuePosition): Json[] {
  const variants = position.variants.flatMap(({ conditional }) => conditional);
  return variants.slice(0, MAX_CONDITIONS).flatMap((variant) => {
    const base = position.smallest([variant]);
    if (base === undefined) return [];
    const inKeys = (isObject(base) ? variant.keys : []).flatMap((key) => {
      const misses = branchMisses(position.below(variant, key));
      return misses.map(({ value }) => ({ ...(base as JsonObject), [key]: value }));
    });
    return [...nearMisses(position, variant, base).map(({ value }) => value), ...inKeys];
  });
}

class Edges {
  readonly list: Edge[] = [];

  /** Skips undefined and non-finite values, which result from a limit that the schema does not set. */
  add(keyword: string, label: string, value: Json | undefined): void {
    if (value === undefined || (typeof value === "number" && !Number.isFinite(value))) return;
    this.list.push({ keyword, label, value });
  }
}

/** zod writes the safe-integer range on every integer; the author did not set that limit. */
function statedLimit(variant: Variant, keyword: string): number {
  const limit = variant.limit(keyword);
  return Math.abs(limit) < Number.MAX_SAFE_INTEGER ? limit : Number.NaN;
}

function otherThan(value: Json): Json {
  if (typeof value === "boolean") return !value;
  return typeof value === "number" ? value + 1000 : "other";
}

function wrongType(variants: Variant[]): Json | undefined {
  const isTyped = variants.length > 0 && variants.every((variant) => !variant.isTypeGuessed);
  return isTyped
    ? OF_EACH_TYPE.find((value) => !variants.some((variant) => variant.hasTypeOf(value)))
    : undefined;
}

function resized(base: string | Json[], size: number): Json | undefined {
  if (size < 0 || size > MAX_VALUE_SIZE) return undefined;
  if (typeof base === "string") return base.padEnd(size, "x").slice(0, size);
  if (base.length === 0 || size * JSON.stringify(base).length > MAX_VALUE_SIZE * 20) return undefined;
  return Array.from({ length: size }, (_, index) => base[Math.min(index, base.length - 1)] as Json);
}
