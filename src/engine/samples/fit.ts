/** How well a value fits a merged schema. */
import { getOwn, isObject, type Json, type JsonObject } from "../json/value.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { type Leniency, validateNode } from "../schema/validator.ts";
import { type Variant, variantsOf } from "./variant.ts";

/** True unless validation rejects the value. A problem in the schema that prevents a verdict counts as true. */
export function accepts({ sources }: MergedSchema, value: Json, leniency?: Leniency): boolean {
  return sources.every(({ schema }) => validateNode(schema, value, leniency).valid !== false);
}

function mayAdmit(merged: MergedSchema, value: Json): boolean {
  return variantsOf(merged).some((variant) => variant.mayAdmit(value));
}

/** Like `accepts`, but it looks only at the value itself, its required keys and its direct members. */
export function mayAccept(merged: MergedSchema, value: Json): boolean {
  const fitsKeys = (variant: Variant, object: JsonObject): boolean =>
    variant.required.every((key) => Object.hasOwn(object, key)) &&
    Object.entries(object).every(([key, member]) => mayAdmit(variant.child(key), member));
  return variantsOf(merged).some(
    (variant) => variant.mayAdmit(value) && (!isObject(value) || fitsKeys(variant, value)),
  );
}

/** The variant that a value was most likely written for. The value need not be valid. */
export function variantFor(merged: MergedSchema, value: Json): Variant | undefined {
  const candidates = variantsOf(merged).filter((variant) => variant.hasTypeOf(value));
  if (candidates.length < 2) return candidates[0];
  const mismatches = candidates.map((variant) => countMismatches(variant, value));
  return candidates[mismatches.indexOf(Math.min(...mismatches))];
}

function countMismatches(variant: Variant, value: Json): number {
  if (Array.isArray(value)) return value.filter((item, i) => !mayAdmit(variant.child(i), item)).length;
  if (!isObject(value)) return Number(!variant.admits(value));
  let count = variant.required.filter((key) => getOwn(value, key) === undefined).length * 2;
  for (const [key, member] of Object.entries(value)) {
    count += mayAdmit(variant.child(key), member) ? Number(!variant.keys.includes(key)) : 3;
  }
  return count;
}
