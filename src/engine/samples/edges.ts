import { isObject, type Json, omit } from "../json/value.ts";
import { Builder, smallestValue } from "./build.ts";
import { nameOf, type Place } from "./places.ts";
import { MAX_VALUE_SIZE } from "./scalars.ts";
import type { Shape } from "./shape.ts";

/** A value that tests one keyword of a place. */
export interface Edge {
  keyword: string;
  /** Follows the name of the place: "at its minimum". */
  label: string;
  value: Json;
}

export const EXTRA_KEY = "extraKey";
const MAX_CHOICES = 12;
const OF_EACH_TYPE: Json[] = ["text", 7, true, {}, [], null];

/** The smallest value of each branch and type that a place allows. */
export function branchValues(place: Place): { shape: Shape; value: Json }[] {
  return place.slot.shapes.flatMap((shape) => {
    const value = smallestValue(place.slot, nameOf(place), [shape]);
    return value === undefined ? [] : [{ shape, value }];
  });
}

/** Values at the limits of a shape, meant to be valid. `base` is an ordinary value of it. */
export function boundaries(place: Place, shape: Shape, base: Json): Edge[] {
  const edges = new Edges();
  const { choices } = shape;
  if (choices) {
    for (const choice of choices.slice(-MAX_CHOICES).reverse())
      edges.add("enum", `as ${JSON.stringify(choice)}`, choice);
  } else if (typeof base === "number") {
    edges.add("minimum", "at its minimum", statedLimit(shape, "minimum"));
    edges.add("maximum", "at its maximum", statedLimit(shape, "maximum"));
    edges.add("exclusiveMinimum", "just above its limit", shape.limit("exclusiveMinimum") + 1);
    edges.add("exclusiveMaximum", "just below its limit", shape.limit("exclusiveMaximum") - 1);
    edges.add("type", "as a fraction", base + 0.5);
    if (shape.limit("minimum") === -Infinity) edges.add("minimum", "as a negative number", -1);
  } else if (typeof base === "string" && shape.all("format").length > 0) {
    edges.add(
      "format",
      "in another valid spelling",
      new Builder({ lenient: true }).value(place.slot, "", 1, [shape]),
    );
  } else if (typeof base === "string") {
    if (place.slot.shapes.length > 1) {
      // A validator that coerces may take these for another branch.
      for (const text of ["8", "true"]) edges.add("type", `as the text "${text}"`, text);
    }
    edges.add("minLength", "at its shortest", resized(base, Math.max(0, shape.limit("minLength"))));
    edges.add("maxLength", "at its longest", resized(base, shape.limit("maxLength")));
  } else if (Array.isArray(base)) {
    edges.add("minItems", "with its fewest items", resized(base, Math.max(0, shape.limit("minItems"))));
    edges.add("maxItems", "with its most items", resized(base, shape.limit("maxItems")));
  } else if (isObject(base) && shape.child(EXTRA_KEY).shapes.length > 0) {
    const value = smallestValue(shape.child(EXTRA_KEY), EXTRA_KEY);
    if (value !== undefined)
      edges.add("additionalProperties", "with an undeclared key", { ...base, [EXTRA_KEY]: value });
  }
  return edges.list.filter(({ value }) => value !== base && shape.admits(value));
}

/** Values just outside a shape, meant to be invalid. The validator has the last word. */
export function nearMisses(place: Place, shape: Shape, base: Json): Edge[] {
  const edges = new Edges();
  if (shape.choices) edges.add("enum", "outside its choices", otherThan(base));
  else if (typeof base === "number") {
    if (shape.type === "integer") edges.add("type", "as a fraction", base + 0.5);
    edges.add("minimum", "below its minimum", statedLimit(shape, "minimum") - 1);
    edges.add("maximum", "above its maximum", statedLimit(shape, "maximum") + 1);
    edges.add("exclusiveMinimum", "at its excluded limit", shape.limit("exclusiveMinimum"));
    edges.add("exclusiveMaximum", "at its excluded limit", shape.limit("exclusiveMaximum"));
    edges.add("multipleOf", "off its step", base + shape.limit("multipleOf") / 2);
  } else if (typeof base === "string") {
    if (shape.all("pattern").length > 0) edges.add("pattern", "against its pattern", "?!");
    edges.add("minLength", "too short", resized(base, shape.limit("minLength") - 1));
    edges.add("maxLength", "too long", resized(base, shape.limit("maxLength") + 1));
  } else if (Array.isArray(base)) {
    edges.add("minItems", "with too few items", resized(base, shape.limit("minItems") - 1));
    edges.add("maxItems", "with too many items", resized(base, shape.limit("maxItems") + 1));
    if (shape.all("uniqueItems").includes(true))
      edges.add("uniqueItems", "with a repeated item", resized(base, base.length + 1));
    const item = wrongType(shape.child(0).shapes);
    if (item !== undefined) edges.add("items", "with an item of the wrong type", base.toSpliced(0, 1, item));
  } else if (isObject(base)) {
    for (const key of shape.required.slice(0, 3)) edges.add("required", `without ${key}`, omit(base, key));
    if (shape.child(EXTRA_KEY).shapes.length === 0) {
      edges.add("additionalProperties", "with an undeclared key", { ...base, [EXTRA_KEY]: "text" });
    }
    for (const key of place.holder ? [...shape.keys.slice(0, 2), EXTRA_KEY] : []) {
      const member = wrongType(shape.child(key).shapes);
      if (member !== undefined)
        edges.add("properties", `with ${key} of the wrong type`, { ...base, [key]: member });
    }
  }
  if (place.holder) edges.add("type", "of the wrong type", wrongType(place.slot.shapes));
  return edges.list;
}

class Edges {
  readonly list: Edge[] = [];

  /** Leaves out a value that comes from a limit which the schema does not set. */
  add(keyword: string, label: string, value: Json | undefined): void {
    if (value === undefined || (typeof value === "number" && !Number.isFinite(value))) return;
    this.list.push({ keyword, label, value });
  }
}

/** zod writes the safe-integer range on every integer; that is no limit of the author's. */
function statedLimit(shape: Shape, keyword: string): number {
  const limit = shape.limit(keyword);
  return Math.abs(limit) < Number.MAX_SAFE_INTEGER ? limit : Number.NaN;
}

function otherThan(value: Json): Json {
  if (typeof value === "boolean") return !value;
  return typeof value === "number" ? value + 1000 : "other";
}

function wrongType(shapes: Shape[]): Json | undefined {
  const isTyped = shapes.length > 0 && shapes.every((shape) => !shape.isTypeGuessed);
  return isTyped ? OF_EACH_TYPE.find((value) => !shapes.some((shape) => shape.hasTypeOf(value))) : undefined;
}

function resized(base: string | Json[], size: number): Json | undefined {
  if (size < 0 || size > MAX_VALUE_SIZE) return undefined;
  if (typeof base === "string") return base.padEnd(size, "x").slice(0, size);
  if (base.length === 0 || size * JSON.stringify(base).length > MAX_VALUE_SIZE * 20) return undefined;
  return Array.from({ length: size }, (_, index) => base[Math.min(index, base.length - 1)] as Json);
}
