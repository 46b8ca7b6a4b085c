import { itemOf, keywordValues, tupleLength } from "../schema/merge/members.ts";
import { acceptsNothing, type MergedSchema } from "../schema/merge/merger.ts";

/** The tightest of a schema's bounds in one direction. */
export interface Limit {
  value: number;
  exclusive: boolean;
  keyword: string;
  pointer: string;
}

export const ENDS = ["min", "max"] as const;
export type End = (typeof ENDS)[number];

/** Above zero when `a` is stricter than `b`. No limit is the least strict. */
export function tightness(end: End, a: Limit | undefined, b: Limit | undefined): number {
  if (!a || !b) return Number(Boolean(a)) - Number(Boolean(b));
  if (a.value === b.value) return Number(a.exclusive) - Number(b.exclusive);
  return end === "min" ? a.value - b.value : b.value - a.value;
}

function tightest(merged: MergedSchema, end: End, ...keywords: string[]): Limit | undefined {
  let best: Limit | undefined;
  for (const { schema, pointer } of merged.parts) {
    for (const keyword of keywords) {
      const value = schema[keyword];
      if (typeof value !== "number") continue;
      const limit = { value, exclusive: keyword.startsWith("exclusive"), keyword, pointer };
      if (tightness(end, limit, best) > 0) best = limit;
    }
  }
  return best;
}

/** A number's lower or upper bound. With `isInteger`, it is made inclusive, so that `> 0` equals `>= 1`. */
export function numberLimit(merged: MergedSchema, end: End, isInteger: boolean): Limit | undefined {
  const limit = tightest(merged, end, `${end}imum`, end === "min" ? "exclusiveMinimum" : "exclusiveMaximum");
  if (!limit || !isInteger || Math.abs(limit.value) > Number.MAX_SAFE_INTEGER) return limit;
  const inward = end === "min" ? Math.ceil(limit.value) : Math.floor(limit.value);
  const step = limit.exclusive && inward === limit.value ? (end === "min" ? 1 : -1) : 0;
  return { ...limit, value: inward + step, exclusive: false };
}

export const SIZES = {
  string: { suffix: "Length", one: "character", many: "characters" },
  array: { suffix: "Items", one: "item", many: "items" },
  object: { suffix: "Properties", one: "key", many: "keys" },
} as const;
export type Sized = keyof typeof SIZES;

export function sizeLimit(merged: MergedSchema, type: Sized, end: End): Limit | undefined {
  const limit = tightest(merged, end, end + SIZES[type].suffix);
  return end === "min" && limit && limit.value <= 0 ? undefined : limit;
}

/** Like `sizeLimit`, but a tuple that allows no further item has a maximum length too. */
export function effectiveSizeLimit(merged: MergedSchema, type: Sized, end: End): Limit | undefined {
  const declared = sizeLimit(merged, type, end);
  const value = tupleLength(merged);
  if (type !== "array" || end === "min" || !acceptsNothing(itemOf(merged, value))) return declared;
  const closed: Limit = { value, exclusive: false, keyword: "items", pointer: merged.pointer };
  return tightness("max", closed, declared) > 0 ? closed : declared;
}

export function divisorsOf(merged: MergedSchema): number[] {
  return keywordValues(merged, "multipleOf").filter((value) => typeof value === "number");
}

export function isIntegerOnly(merged: MergedSchema): boolean {
  return merged.types?.includes("number") === false || divisorsOf(merged).some(Number.isInteger);
}

export function stringPatterns(merged: Pick<MergedSchema, "parts">): string[] {
  return keywordValues(merged, "pattern").filter((value) => typeof value === "string");
}
