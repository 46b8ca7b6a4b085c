import { canonicalJson, getChild, isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";
import { uniqueBy } from "../lists.ts";
import { keyPatterns } from "../schema/merge/members.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { type Leniency, validateNode } from "../schema/validator.ts";
import { textsFor } from "./pattern-text.ts";
import { MAX_VALUE_SIZE, scalarFor } from "./scalars.ts";
import { type Variant, variantsOf } from "./variant.ts";

export interface BuildOptions {
  /** Write optional keys too, and an item in every array. */
  full?: boolean;
  /** Variants that earlier values used. The builder prefers other branches and keys, and adds to this set. */
  covered?: Set<Variant>;
  /** Accept a value that is invalid only because of a problem in the schema. */
  lenient?: boolean;
  /** Take the first value that is built for a branch, without validating it or trying again. */
  unchecked?: boolean;
  /** Add this key to every object that allows undeclared ones, and leave out optional scalars. */
  extraKey?: string;
}

/** Bounds both the time and the size of one value, whatever `minItems` and `$ref`s ask for. */
const MAX_STEPS = 6000;
/** After this many steps no more optional keys are added, so that the required ones still fit. */
const MAX_OPTIONAL_STEPS = 2500;
const MAX_DEPTH = 210;

/** Builds values for the subschemas of a schema. The same input always gives the same value. */
export class ValueBuilder {
  /** How often a branch or a key was left for a later value to cover. */
  leftOver = 0;
  readonly #options: BuildOptions;
  readonly #open: MergedSchema[] = [];
  /** An optional key is written once for each subschema, which keeps a value as small as its schema. */
  readonly #written = new Set<MergedSchema>();
  #steps = 0;

  constructor(options: BuildOptions = {}) {
    this.#options = options;
  }

  /** A value for the schema, from any of `variants`; `nth` asks for a different one. Undefined if none is found. */
  value(
    merged: MergedSchema,
    name: string,
    nth = 0,
    variants = variantsOf(merged),
    full = this.#options.full ?? false,
  ): Json | undefined {
    // A recursive schema is entered only once more, and then gets only its required keys.
    const firstVisit = this.#open.indexOf(merged);
    const isRecursion = firstVisit >= 0;
    if (firstVisit !== this.#open.lastIndexOf(merged) || this.#open.length > MAX_DEPTH) return undefined;
    const { covered } = this.#options;
    const isCovering = covered !== undefined && full && !isRecursion;
    const ordered = isCovering
      ? variants.toSorted((a, b) => Number(covered.has(a)) - Number(covered.has(b)))
      : variants;
    this.#open.push(merged);
    const value = this.#firstAccepted(merged, ordered, name, nth, full && !isRecursion);
    this.#open.pop();
    if (isCovering && !this.#isCovered(merged)) this.leftOver++;
    return value;
  }

  #isCovered(merged: MergedSchema): boolean {
    const { covered } = this.#options;
    return covered !== undefined && variantsOf(merged).every((variant) => covered.has(variant));
  }

  #firstAccepted(
    merged: MergedSchema,
    variants: Variant[],
    name: string,
    nth: number,
    full: boolean,
  ): Json | undefined {
    const { lenient, unchecked, covered } = this.#options;
    let fallback: Json | undefined;
    for (const variant of variants) {
      if (variant.dangling && !lenient) continue;
      const attempts = variant.needsCheck && !unchecked ? 4 : 1;
      for (let attempt = 0; attempt < attempts && ++this.#steps <= MAX_STEPS; attempt++) {
        const leftBefore = this.leftOver;
        // The second attempt has fewer keys, or more; the later ones have other values.
        const isFull = attempt === 1 ? !full : full;
        const value = this.#ofVariant(variant, name, nth + Math.max(0, attempt - 1), isFull);
        if (full && attempt === 0 && this.leftOver === leftBefore) covered?.add(variant);
        if (value === undefined) continue;
        if (attempts === 1 || accepts(merged, value)) return value;
        if (fallback === undefined) fallback = value;
      }
      // Keep to this branch: an overlap in a `oneOf` would reject the others as well.
      if (lenient && fallback !== undefined && variant.has("oneOf")) break;
    }
    return lenient ? fallback : undefined;
  }

  #ofVariant(variant: Variant, name: string, nth: number, full: boolean): Json | undefined {
    if (variant.isScalar) {
      const scalar = scalarFor(variant, name, nth);
      // Count extra steps for a long string, and for the earlier values that the nth distinct one had to skip.
      this.#steps += (typeof scalar === "string" ? scalar.length / 100 : 0) + nth / 10;
      return scalar;
    }
    const value =
      variant.type === "object" ? this.#object(variant, nth, full) : this.#array(variant, name, nth, full);
    const [stricter] = value !== undefined && variant.needsCheck ? variant.withConditionsFor(value) : [];
    return stricter ? this.#ofVariant(stricter, name, nth, full) : value;
  }

  #object(variant: Variant, nth: number, full: boolean): JsonObject | undefined {
    const object: JsonObject = {};
    let size = 0;
    const add = (key: string): boolean => {
      if (Object.hasOwn(object, key)) return true;
      const merged = variant.child(key);
      const value = this.value(merged, key, nth, variantsOf(merged), full && merged.sources.length > 0);
      if (value === undefined) return false;
      setOwn(object, key, value);
      size++;
      return dependents(variant, key).every(add);
    };
    if (!variant.required.every(add)) return undefined;
    const [fewest, most] = [variant.limit("minProperties"), variant.limit("maxProperties")];
    for (const key of full || size < fewest ? [...variant.keys, ...mapKeys(variant, fewest)] : []) {
      const isWanted =
        full && size < most && !Object.hasOwn(object, key) && this.#shouldWrite(variant.child(key));
      if (isWanted || size < fewest) add(key);
    }
    const { extraKey } = this.#options;
    if (extraKey !== undefined && size < most && !variant.needsCheck) add(extraKey);
    return size < fewest ? undefined : object;
  }

  /** Whether to write the optional key that has this schema. */
  #shouldWrite(merged: MergedSchema): boolean {
    if (this.#written.has(merged) || this.#isCovered(merged)) return false;
    if (this.#options.extraKey !== undefined && variantsOf(merged).every(({ isScalar }) => isScalar))
      return false;
    if (this.#steps >= MAX_OPTIONAL_STEPS) {
      this.leftOver++;
      return false;
    }
    this.#written.add(merged);
    return true;
  }

  #array(variant: Variant, name: string, nth: number, full: boolean): Json[] | undefined {
    const fewest = Math.max(0, variant.limit("minItems"));
    if (fewest > MAX_VALUE_SIZE) return undefined;
    // Write at least one item, since an empty list tests nothing.
    const wanted = Math.min(Math.max(fewest, variant.tupleLength, 1), variant.limit("maxItems"));
    const isUnique = variant.all("uniqueItems").includes(true);
    const items: Json[] = [];
    while (items.length < wanted) {
      const merged = variant.itemToBuild(items.length);
      const item = this.value(merged, name, isUnique ? nth + items.length : nth, variantsOf(merged), full);
      if (item === undefined) break;
      items.push(item);
    }
    const kept = isUnique ? uniqueBy(items, canonicalJson) : items;
    return kept.length < fewest ? undefined : kept;
  }
}

/** True unless validation rejects the value. A problem in the schema that prevents a verdict counts as true. */
export function accepts({ sources }: MergedSchema, value: Json, leniency?: Leniency): boolean {
  return sources.every(({ schema }) => validateNode(schema, value, leniency).valid !== false);
}

function dependents(variant: Variant, key: string): string[] {
  if (!variant.needsCheck) return [];
  const lists = variant.all("dependentRequired").map((table) => getChild(table, key));
  return lists.filter(Array.isArray).flat().map(String);
}

/** Made-up keys for an object that is a map, or that needs more keys than it declares. */
export function mapKeys(variant: Variant, fewest = 0): string[] {
  const keys: string[] = [];
  const patterns = [...keyPatterns(variant.merged)];
  for (const names of variant.all("propertyNames").filter(isObject)) {
    if (Array.isArray(names.enum)) return names.enum.map(String);
    if (typeof names.pattern === "string") patterns.push(names.pattern);
  }
  for (const pattern of patterns) {
    const [key] = textsFor(pattern, 0);
    if (key !== undefined) keys.push(key);
  }
  const isMap =
    variant.keys.length === 0 &&
    keys.length === 0 &&
    variant.parts.every(({ pointer, inMetaSchema }) => pointer !== "" && !inMetaSchema);
  const count = Math.min(Math.max(fewest, Number(isMap)), MAX_STEPS);
  for (let i = 1; i <= count; i++) keys.push(i === 1 ? "key" : `key${i}`);
  return keys;
}
