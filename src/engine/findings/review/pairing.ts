/** Which way of writing a value in one schema stands for which in another. */
import { includesJson, jsonEqual } from "../../json/value.ts";
import { type Variant, variantsOf } from "../../samples/variant.ts";
import type { MergedSchema } from "../../schema/merge/merger.ts";
import { allowsType } from "../../schema/types.ts";

export interface Partner {
  variant: Variant;
  /** False when a tag or the keys say that it is another branch, and only the nearest one. */
  isAlike: boolean;
}

export function isWrittenAlike(a: Variant, b: Variant): boolean {
  return (
    a.type === b.type &&
    a.parts.length === b.parts.length &&
    a.parts.every(({ schema }, index) => jsonEqual(schema, b.parts[index]?.schema))
  );
}

/** Branches are matched by what they hold, since their order may change. */
export function partnerOf(variant: Variant, own: Variant[], others: Variant[]): Partner | undefined {
  const ofType = (each: Variant): boolean => allowsType([each.type], variant.type);
  const candidates = others.filter(ofType);
  const [first] = candidates;
  if (!first) return undefined;
  if (candidates.length === 1 && own.filter(ofType).length === 1) return { variant: first, isAlike: true };
  const scores = candidates.map((other) => likeness(variant, other));
  const best = Math.max(...scores);
  return { variant: candidates[scores.indexOf(best)] as Variant, isAlike: best > 0 };
}

/** Above zero for two that may be the same branch. */
function likeness(a: Variant, b: Variant): number {
  const isTwin = (): boolean => jsonEqual(a.parts.at(-1)?.schema, b.parts.at(-1)?.schema);
  if (a.type === "array") return Number(shareType(a.child(0), b.child(0))) + Number(isTwin());
  const shared = a.keys.filter((key) => b.keys.includes(key));
  const tags = shared.filter((key) => a.child(key).values && b.child(key).values);
  const agreeing = tags.filter((key) => shareValue(a.child(key), b.child(key)));
  if (tags.some((key) => a.required.includes(key) && !agreeing.includes(key))) return -1;
  const typed = shared.filter((key) => shareType(a.child(key), b.child(key)));
  const keys = a.keys.length + b.keys.length - shared.length;
  const overlap = keys === 0 ? 1 : (shared.length + typed.length) / keys;
  return overlap + 2 * agreeing.length + (overlap > 0 ? Number(isTwin()) : 0);
}

function shareValue(a: MergedSchema, b: MergedSchema): boolean {
  return Boolean(a.values?.some((value) => includesJson(b.values ?? [], value)));
}

function shareType(a: MergedSchema, b: MergedSchema): boolean {
  return variantsOf(a).some(({ type }) => variantsOf(b).some((other) => other.type === type));
}
