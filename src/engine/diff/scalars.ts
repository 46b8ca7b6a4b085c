import { isMultiple } from "../schema/multiple.ts";
import { withPlainSlashes } from "../schema/pattern.ts";
import { code } from "../text.ts";
import { type Comparer, type Comparison, NARROWS, WIDENS } from "./comparison.ts";
import {
  divisorsOf,
  ENDS,
  type End,
  effectiveSizeLimit,
  isIntegerOnly,
  type Limit,
  numberLimit,
  SIZES,
  type Sized,
  stringPatterns,
  tightness,
} from "./limits.ts";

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

export function compareStrings({ isSubset }: Comparer, result: Comparison): void {
  const { before, after } = result;
  compareSizes(result, "string");
  comparePatterns(result);
  if (!isSubset) return;
  for (const [effect, inner, outer] of [
    [NARROWS, before, after],
    [WIDENS, after, before],
  ] as const) {
    if (isSubset(inner, outer)) result.ruleOut(effect);
    else if (!(result.effect & effect)) result.note("undecided", "format", "has another format", { effect });
  }
}

function comparePatterns(result: Comparison): void {
  const [was, is] = [stringPatterns(result.before), stringPatterns(result.after)];
  const onlyIn = (these: string[], others: string[]): string | undefined =>
    these.find((pattern) => !others.map(withPlainSlashes).includes(withPlainSlashes(pattern)));
  const [lost, added] = [onlyIn(was, is), onlyIn(is, was)];
  if (lost !== undefined && added !== undefined) {
    const change = `must match ${code(added)} in place of ${code(lost)}`;
    result.note(
      "undecided",
      "pattern",
      `${change}; Wiretype cannot decide whether they accept the same strings`,
    );
  } else if (added !== undefined) {
    result.note("narrowed", "pattern", `must now match ${code(added)}`);
  } else if (lost !== undefined) {
    result.note("widened", "pattern", `no longer has to match ${code(lost)}`);
  }
}
