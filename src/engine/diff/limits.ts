/** Reads and compares the limits on numbers, strings and sizes. */
import { itemOf, keywordValues, tupleLength } from "../schema/merge/members.ts";
import { acceptsNothing, type MergedSchema } from "../schema/merge/merger.ts";
import { isMultiple } from "../schema/multiple.ts";
import { withPlainSlashes } from "../schema/pattern.ts";
import { code } from "../text.ts";
import { type Comparison, NARROWS, WIDENS } from "./comparison.ts";

/** The tightest of a schema's bounds in one direction. */
export interface Limit {
  value: number;
  exclusive: boolean;
  keyword: string;
  pointer: string;
}

export const ENDS = ["min", "max"] as const;
type End = (typeof ENDS)[number];

/** Above zero when `a` is stricter than `b`. No limit is the least strict. */
function tightness(end: End, a: Limit | undefined, b: Limit | undefined): number {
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

export function compareNumbers(result: Comparison): void {
  const { before, after } = result;
  const [wasInteger, isInteger] = [isIntegerOnly(before), isIntegerOnly(after)];
  if (isInteger && !wasInteger) result.note("narrowed", "type", "now accepts only whole numbers");
  if (wasInteger && !isInteger)
    result.note("widened", "type", "now accepts fractions, not only whole numbers");

  for (const end of ENDS) {
    const was = numberLimit(before, end, wasInteger || isInteger);
    const is = numberLimit(after, end, wasInteger || isInteger);
    const only = was && is ? undefined : (was ?? is);
    if (only && Math.abs(only.value) === Number.MAX_SAFE_INTEGER) noteSafeBound(result, only, only === is);
    else compareLimits(result, end, was, is);
  }

  const [was, is] = [divisorsOf(before), divisorsOf(after)];
  const unimplied = (divisors: number[], by: number[], isInteger: boolean): number[] =>
    divisors.filter(
      (divisor) => ![...by, ...(isInteger ? [1] : [])].some((known) => isMultiple(known, divisor)),
    );
  for (const divisor of unimplied(is, was, wasInteger)) {
    result.note("narrowed", "multipleOf", `must now be a multiple of ${divisor}`);
  }
  for (const divisor of unimplied(was, is, isInteger)) {
    result.note("widened", "multipleOf", `no longer has to be a multiple of ${divisor}`);
  }
}

/** Reports the safe-integer bounds that zod puts on every integer. Both get one sentence, so it appears once. */
function noteSafeBound(result: Comparison, { keyword, pointer }: Limit, added: boolean): void {
  const range =
    "JavaScript's safe integers (about 9 quadrillion either way), which hardly any call will notice";
  const tag = "safe-integers";
  if (added) result.note("narrowed", keyword, `is now limited to ${range}`, { afterPointer: pointer, tag });
  else result.note("widened", keyword, `is no longer limited to ${range}`, { pointer, tag });
}

export function compareSizes(result: Comparison, type: Sized): void {
  for (const end of ENDS) {
    const [was, is] = [result.before, result.after].map((merged) => effectiveSizeLimit(merged, type, end));
    compareLimits(result, end, was, is, SIZES[type]);
  }
}

/** `unit` is what a size counts. Without it, the limits are those of a number. */
function compareLimits(
  result: Comparison,
  end: End,
  was: Limit | undefined,
  is: Limit | undefined,
  unit?: (typeof SIZES)[Sized],
): void {
  const change = tightness(end, is, was);
  if (change === 0) return;
  const verb = unit ? "have" : "be";
  const [open, closed] = end === "min" ? ["above", "at least"] : ["below", "at most"];
  const describe = ({ value, exclusive }: Limit): string =>
    `${exclusive ? open : closed} ${value}${unit ? ` ${value === 1 ? unit.one : unit.many}` : ""}`;
  const location = { pointer: was?.pointer, afterPointer: is?.pointer };
  if (is) {
    const predicate = `must now ${verb} ${describe(is)}${was ? `, where it was ${describe(was)}` : ""}`;
    result.note(change > 0 ? "narrowed" : "widened", (was ?? is).keyword, predicate, location);
  } else if (was) {
    result.note("widened", was.keyword, `no longer has to ${verb} ${describe(was)}`, location);
  }
}

export function compareStrings(result: Comparison): void {
  const { before, after } = result;
  const { isSubset } = result.comparer;
  compareSizes(result, "string");
  comparePatterns(result);
  if (!isSubset) return;
  for (const [effect, inner, outer] of [
    [NARROWS, before, after],
    [WIDENS, after, before],
  ] as const) {
    if (isSubset(inner, outer)) result.ruleOut(effect);
    else if (!(result.effect & effect)) result.undecided("format", "has another format", { effect });
  }
}

function comparePatterns(result: Comparison): void {
  const [was, is] = [stringPatterns(result.before), stringPatterns(result.after)];
  const onlyIn = (these: string[], others: string[]): string | undefined =>
    these.find((pattern) => !others.map(withPlainSlashes).includes(withPlainSlashes(pattern)));
  const [lost, added] = [onlyIn(was, is), onlyIn(is, was)];
  if (lost !== undefined && added !== undefined) {
    const change = `must match ${code(added)} in place of ${code(lost)}`;
    result.undecided("pattern", `${change}; Wiretype cannot decide whether they accept the same strings`);
  } else if (added !== undefined) {
    result.note("narrowed", "pattern", `must now match ${code(added)}`);
  } else if (lost !== undefined) {
    result.note("widened", "pattern", `no longer has to match ${code(lost)}`);
  }
}
