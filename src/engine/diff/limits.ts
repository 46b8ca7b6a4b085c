import type { JsonType } from "../json/value.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";

/** The tightest of a schema's bounds in one direction. */
export interface Limit {
  value: number;
  exclusive: boolean;
  keyword: string;
  pointer: string;
}

export type End = "min" | "max";

/** Above zero when `a` is stricter than `b`. No limit is the least strict. */
export function tightness(end: End, a: Limit | undefined, b: Limit | undefined): number {
  if (!a || !b) return Number(Boolean(a)) - Number(Boolean(b));
  if (a.value === b.value) return Number(a.exclusive) - Number(b.exclusive);
  return end === "min" ? a.value - b.value : b.value - a.value;
}

function tightest(
  merged: MergedSchema,
  end: End,
  keyword: string,
  exclusiveKeyword?: string,
): Limit | undefined {
  let best: Limit | undefined;
  const consider = (limit: Limit): void => {
    if (tightness(end, limit, best) > 0) best = limit;
  };
  for (const { schema, pointer } of merged.parts) {
    const value = schema[keyword];
    const exclusive = exclusiveKeyword && schema[exclusiveKeyword];
    if (typeof value === "number") consider({ value, exclusive: false, keyword, pointer });
    if (exclusiveKeyword && typeof exclusive === "number") {
      consider({ value: exclusive, exclusive: true, keyword: exclusiveKeyword, pointer });
    }
  }
  return best;
}

/** With `isInteger`, the nearest integer that is accepted, so that `> 0` and `>= 1` are the same bound. */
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
} as const satisfies Partial<Record<JsonType, unknown>>;
export type Sized = keyof typeof SIZES;

export function sizeLimit(merged: MergedSchema, type: Sized, end: End): Limit | undefined {
  const limit = tightest(merged, end, end + SIZES[type].suffix);
  return end === "min" && limit && limit.value <= 0 ? undefined : limit;
}

export function divisorsOf(merged: MergedSchema): number[] {
  return merged.parts.flatMap(({ schema }) =>
    typeof schema.multipleOf === "number" ? [schema.multipleOf] : [],
  );
}

export function isIntegerOnly(merged: MergedSchema): boolean {
  return (
    (merged.types !== undefined && !merged.types.includes("number")) ||
    divisorsOf(merged).some(Number.isInteger)
  );
}

export function stringPatterns(merged: MergedSchema): string[] {
  return merged.parts.flatMap(({ schema }) => (typeof schema.pattern === "string" ? [schema.pattern] : []));
}
