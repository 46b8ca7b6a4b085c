/** Reads a value against its schema. It builds no values, so the page's first download can hold it. */

import type { Path } from "../json/pointer.ts";
import { getChild, getOwn, isObject, type Json } from "../json/value.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { type Variant, variantsOf } from "./variant.ts";

/** The variant that a value was most likely written for. The value need not be valid. */
export function variantFor(merged: MergedSchema, value: Json): Variant | undefined {
  const candidates = variantsOf(merged).filter((variant) => variant.hasTypeOf(value));
  if (candidates.length < 2) return candidates[0];
  const mismatches = candidates.map((variant) => countMismatches(variant, value));
  return candidates[mismatches.indexOf(Math.min(...mismatches))];
}

/** Each key of a path in `value`, with its parent's variant, as far as the schema declares the path. */
export function stepsInto(
  merged: MergedSchema,
  value: Json | undefined,
  [key, ...rest]: Path,
): { variant: Variant; key: string | number }[] {
  if (key === undefined || value === undefined) return [];
  const variant = variantFor(merged, value);
  if (!variant?.child(key).sources.length) return [];
  return [{ variant, key }, ...stepsInto(variant.child(key), getChild(value, key), rest)];
}

function countMismatches(variant: Variant, value: Json): number {
  const fits = (key: string | number, member: Json): boolean =>
    variantsOf(variant.child(key)).some((each) => each.mayAdmit(member));
  if (Array.isArray(value)) return value.filter((item, index) => !fits(index, item)).length;
  if (!isObject(value)) return Number(!variant.admits(value));
  let count = variant.required.filter((key) => getOwn(value, key) === undefined).length * 2;
  for (const [key, member] of Object.entries(value))
    count += fits(key, member) ? Number(!variant.keys.includes(key)) : 3;
  return count;
}
