import { canonicalJson, getOwn, isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";
import { textsFor } from "./pattern-text.ts";
import { MAX_VALUE_SIZE, scalarFor } from "./scalars.ts";
import type { Shape } from "./shape.ts";
import type { Slot } from "./slots.ts";

interface BuildOptions {
  /** Write optional keys too, and an item in every array. */
  full?: boolean;
  /**
   * The shapes that earlier values have shown in full. A value then takes other branches and leaves out what is
   * done, and adds to this set.
   */
  covered?: Set<Shape>;
  /** Settle for a value that a fault of the schema keeps from being valid. */
  lenient?: boolean;
  /** Give each branch its plainest value, without asking whether the rest of the schema accepts it. */
  unchecked?: boolean;
  /** Add this key to every object that allows undeclared ones, and leave out optional scalars. */
  extraKey?: string;
}

/** Bounds both the time and the size of one value, whatever `minItems` and `$ref`s ask for. */
const MAX_STEPS = 6000;
/** Optional keys stop here, so that the required ones still fit. */
const MAX_OPTIONAL_STEPS = 2500;
const MAX_DEPTH = 210;

/** Builds values for the slots of a schema. The same input always gives the same value. */
export class Builder {
  /** How often a branch or a key was left for a later value to cover. */
  leftOver = 0;
  readonly #options: BuildOptions;
  readonly #open: Slot[] = [];
  /** Each optional key is written once, which keeps a value as small as its schema. */
  readonly #written = new Set<Slot>();
  #steps = 0;

  constructor(options: BuildOptions = {}) {
    this.#options = options;
  }

  /** A value for the slot, from any of `shapes`; `nth` asks for a different one. Undefined if none is found. */
  value(
    slot: Slot,
    name: string,
    nth = 0,
    shapes = slot.shapes,
    full = this.#options.full ?? false,
  ): Json | undefined {
    // A recursion is entered once more, with only what it requires.
    const firstVisit = this.#open.indexOf(slot);
    const isRecursion = firstVisit >= 0;
    if (firstVisit !== this.#open.lastIndexOf(slot) || this.#open.length > MAX_DEPTH) return undefined;
    const { covered } = this.#options;
    const isCovering = covered !== undefined && full && !isRecursion;
    const ordered = isCovering
      ? shapes.toSorted((a, b) => Number(covered.has(a)) - Number(covered.has(b)))
      : shapes;
    this.#open.push(slot);
    const value = this.#firstAccepted(slot, ordered, name, nth, full && !isRecursion);
    this.#open.pop();
    if (isCovering && !this.#isCovered(slot)) this.leftOver++;
    return value;
  }

  #isCovered({ shapes }: Slot): boolean {
    const { covered } = this.#options;
    return covered !== undefined && shapes.every((shape) => covered.has(shape));
  }

  #firstAccepted(slot: Slot, shapes: Shape[], name: string, nth: number, full: boolean): Json | undefined {
    const { lenient, unchecked, covered } = this.#options;
    let fallback: Json | undefined;
    for (const shape of shapes) {
      if (shape.dangling && !lenient) continue;
      const attempts = shape.needsCheck && !unchecked ? 4 : 1;
      for (let attempt = 0; attempt < attempts && ++this.#steps <= MAX_STEPS; attempt++) {
        const leftBefore = this.leftOver;
        // The second attempt has fewer keys, or more; the later ones have other values.
        const value = this.#ofShape(shape, name, nth + Math.max(0, attempt - 1), full !== (attempt === 1));
        if (full && attempt === 0 && this.leftOver === leftBefore) covered?.add(shape);
        if (value === undefined) continue;
        if (attempts === 1 || slot.accepts(value)) return value;
        if (fallback === undefined) fallback = value;
      }
      // A lenient value stays with its branch: an overlap in a `oneOf` would refuse the others as well.
      if (lenient && fallback !== undefined && shape.all("oneOf").length > 0) break;
    }
    return lenient ? fallback : undefined;
  }

  #ofShape(shape: Shape, name: string, nth: number, full: boolean): Json | undefined {
    if (shape.isScalar) {
      const scalar = scalarFor(shape, name, nth);
      // A long text costs space, and the nth distinct value costs all those before it.
      this.#steps += (typeof scalar === "string" ? scalar.length / 100 : 0) + nth / 10;
      return scalar;
    }
    const value =
      shape.type === "object" ? this.#object(shape, nth, full) : this.#array(shape, name, nth, full);
    const [stricter] = value !== undefined && shape.needsCheck ? shape.withConsequences(value) : [];
    return stricter ? this.#ofShape(stricter, name, nth, full) : value;
  }

  #object(shape: Shape, nth: number, full: boolean): JsonObject | undefined {
    const object: JsonObject = {};
    let size = 0;
    const add = (key: string): boolean => {
      if (Object.hasOwn(object, key)) return true;
      const slot = shape.child(key);
      const value = this.value(slot, key, nth, slot.shapes, full && slot.sources.length > 0);
      if (value === undefined) return false;
      setOwn(object, key, value);
      size++;
      return dependents(shape, key).every(add);
    };
    if (!shape.required.every(add)) return undefined;
    const [fewest, most] = [shape.limit("minProperties"), shape.limit("maxProperties")];
    for (const key of full || size < fewest ? [...shape.keys, ...mapKeys(shape, fewest)] : []) {
      const isWanted = full && size < most && !Object.hasOwn(object, key) && this.#claim(shape.child(key));
      if (isWanted || size < fewest) add(key);
    }
    const { extraKey } = this.#options;
    if (extraKey !== undefined && size < most && !shape.needsCheck) add(extraKey);
    return size < fewest ? undefined : object;
  }

  /** Whether to write the optional key that has this slot. */
  #claim(slot: Slot): boolean {
    if (this.#written.has(slot) || this.#isCovered(slot)) return false;
    if (this.#options.extraKey !== undefined && slot.shapes.every(({ isScalar }) => isScalar)) return false;
    if (this.#steps >= MAX_OPTIONAL_STEPS) {
      this.leftOver++;
      return false;
    }
    this.#written.add(slot);
    return true;
  }

  #array(shape: Shape, name: string, nth: number, full: boolean): Json[] | undefined {
    const fewest = Math.max(0, shape.limit("minItems"));
    if (fewest > MAX_VALUE_SIZE) return undefined;
    // One item shows what a list is for, where an empty one would show nothing.
    const wanted = Math.min(Math.max(fewest, shape.tupleLength, 1), shape.limit("maxItems"));
    const isUnique = shape.all("uniqueItems").includes(true);
    const items: Json[] = [];
    while (items.length < wanted) {
      const slot = shape.itemSlot(items.length);
      const item = this.value(slot, name, isUnique ? nth + items.length : nth, slot.shapes, full);
      if (item === undefined) break;
      items.push(item);
    }
    const kept = isUnique ? [...new Map(items.map((item) => [canonicalJson(item), item])).values()] : items;
    return kept.length < fewest ? undefined : kept;
  }
}

function dependents(shape: Shape, key: string): string[] {
  if (!shape.needsCheck) return [];
  return [...shape.all("dependentRequired"), ...shape.all("dependencies")]
    .map((table) => (isObject(table) ? getOwn(table, key) : undefined))
    .flatMap((names) => (Array.isArray(names) ? names.map(String) : []));
}

/** Made-up keys for an object that is a map, or that needs more keys than it declares. */
export function mapKeys(shape: Shape, fewest = 0): string[] {
  const keys: string[] = [];
  const patterns = shape
    .all("patternProperties")
    .flatMap((table) => (isObject(table) ? Object.keys(table) : []));
  for (const names of shape.all("propertyNames").filter(isObject)) {
    if (Array.isArray(names.enum)) return names.enum.map(String);
    if (typeof names.pattern === "string") patterns.push(names.pattern);
  }
  for (const pattern of patterns) keys.push(textsFor(pattern, 0).next().value as string);
  const isMap =
    shape.keys.length === 0 && keys.length === 0 && shape.parts.every(({ pointer }) => pointer !== "");
  const count = Math.min(Math.max(fewest, Number(isMap)), MAX_STEPS);
  for (let i = 1; i <= count; i++) keys.push(i === 1 ? "key" : `key${i}`);
  return keys;
}

/** The smallest value for a slot: a valid one if there is any, else the one that was meant. */
export function smallestValue(slot: Slot, name: string, shapes = slot.shapes): Json | undefined {
  const valid = new Builder().value(slot, name, 0, shapes);
  return valid !== undefined ? valid : new Builder({ lenient: true }).value(slot, name, 0, shapes);
}
