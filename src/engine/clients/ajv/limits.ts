/** The keywords that limit a number, a string or the size of a value, each group in Ajv's order. */
import type { Json } from "../../json/value.ts";
import { compilePattern } from "../../schema/pattern.ts";
import type { KeywordCheck, KeywordChecks } from "./check.ts";

function limit<Value extends Json>(
  keyword: string,
  breaks: (value: Value, bound: number) => boolean,
  words: string,
  unit = "",
): KeywordChecks<Value> {
  return {
    [keyword](check, value) {
      const bound = check.node[keyword];
      return (
        typeof bound !== "number" ||
        !breaks(value, bound) ||
        check.fail(keyword, `must ${words} ${bound}${unit}`)
      );
    },
  };
}

export function sizeLimits<Value extends Json>(
  kind: "Length" | "Items" | "Properties",
  sizeOf: (value: Value) => number,
  unit: string,
): KeywordChecks<Value> {
  return {
    ...limit<Value>(`max${kind}`, (value, most) => sizeOf(value) > most, "NOT have more than", unit),
    ...limit<Value>(`min${kind}`, (value, least) => sizeOf(value) < least, "NOT have fewer than", unit),
  };
}

const format: KeywordCheck<string | number> = (check, value) => {
  const name = check.node.format;
  return (
    typeof name !== "string" ||
    check.run.formats?.(name, value) !== false ||
    check.fail("format", `must match format "${name}"`)
  );
};

export const NUMBER_CHECKS: KeywordChecks<number> = {
  ...limit<number>("maximum", (value, bound) => value > bound, "be <="),
  ...limit<number>("minimum", (value, bound) => value < bound, "be >="),
  ...limit<number>("exclusiveMaximum", (value, bound) => value >= bound, "be <"),
  ...limit<number>("exclusiveMinimum", (value, bound) => value <= bound, "be >"),
  ...limit<number>(
    "multipleOf",
    (value, step) => value / step !== Number.parseInt(String(value / step), 10),
    "be multiple of",
  ),
  format,
};

export const STRING_CHECKS: KeywordChecks<string> = {
  ...sizeLimits<string>("Length", (text) => [...text].length, " characters"),
  pattern(check, text) {
    const { pattern } = check.node;
    return (
      typeof pattern !== "string" ||
      compilePattern(pattern)?.test(text) ||
      check.fail("pattern", `must match pattern "${pattern}"`)
    );
  },
  format,
};

/** Ajv's `coerceTypes` table. */
export function coerce(value: Json, type: string): Json | undefined {
  if (typeof value === "object" && value !== null) return undefined;
  if (type === "string") return value === null ? "" : String(value);
  if (type === "null") return value ? undefined : null;
  if (type === "boolean") {
    if (value === "true" || value === 1) return true;
    return value === "false" || value === 0 || value === null ? false : undefined;
  }
  const number = value === "" ? Number.NaN : Number(value);
  return (type === "number" && Number.isFinite(number)) || (type === "integer" && Number.isInteger(number))
    ? number
    : undefined;
}
