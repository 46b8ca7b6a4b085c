import { includesJson, type Json, type JsonType, jsonEqual, jsonTypeOf } from "../../json/value.ts";
import { shorten } from "../../text.ts";
import { isMultiple } from "../multiple.ts";
import { compilePattern } from "../pattern.ts";
import { allowsType, declaredTypes, describeType } from "../types.ts";
import type { KeywordCheck } from "./evaluation.ts";

const MAX_QUOTED_LENGTH = 120;

function quote(value: Json): string {
  return shorten(JSON.stringify(value), MAX_QUOTED_LENGTH);
}

export function describeWrongType(expected: JsonType[], found: JsonType): string {
  return `must be ${expected.map(describeType).join(" or ")}, not ${describeType(found)}`;
}

export const BROKEN_PATTERN = "meets a pattern that is not a regular expression";

/** A check for a keyword that takes a number. `%` in the wording is replaced with that number. */
export function limit<Value extends Json>(
  keyword: string,
  wording: string,
  passes: (value: Value, limit: number) => boolean,
): Record<string, KeywordCheck<Value>> {
  const check: KeywordCheck<Value> = (node, value, result) => {
    const bound = node[keyword];
    if (typeof bound !== "number" || passes(value, bound)) return;
    const isEmpty = bound === 1 && ["minLength", "minItems", "minProperties"].includes(keyword);
    const fitting = bound === 1 ? wording.replace(/(% \w+)s$/, "$1") : wording;
    result.reject(() => (isEmpty ? "must not be empty" : fitting.replace("%", quote(bound))), { keyword });
  };
  return { [keyword]: check };
}

export const VALUE_CHECKS: Record<string, KeywordCheck> = {
  type(node, value, result) {
    const type = jsonTypeOf(value);
    const types = node.type === type ? undefined : declaredTypes(node);
    if (!types || allowsType(types, type)) return;
    result.reject(() => describeWrongType(types, type), { keyword: "type" });
  },
  const(node, value, result) {
    if (!jsonEqual(node.const, value))
      result.reject(() => `must be ${quote(node.const ?? null)}`, { keyword: "const" });
  },
  enum({ enum: listed }, value, result) {
    if (!Array.isArray(listed) || includesJson(listed, value)) return;
    result.reject(() => `must be one of ${quote(listed)}`, { keyword: "enum" });
  },
};

export const NUMBER_CHECKS: Record<string, KeywordCheck<number>> = {
  ...limit<number>("minimum", "must be at least %", (value, bound) => value >= bound),
  ...limit<number>("maximum", "must be at most %", (value, bound) => value <= bound),
  ...limit<number>("exclusiveMinimum", "must be greater than %", (value, bound) => value > bound),
  ...limit<number>("exclusiveMaximum", "must be less than %", (value, bound) => value < bound),
  ...limit<number>("multipleOf", "must be a multiple of %", (value, by) => by <= 0 || isMultiple(value, by)),
};

export const STRING_CHECKS: Record<string, KeywordCheck<string>> = {
  ...limit<string>("minLength", "must have at least % characters", (text, n) => [...text].length >= n),
  ...limit<string>("maxLength", "must have at most % characters", (text, n) => [...text].length <= n),
  pattern({ pattern }, text, result) {
    if (typeof pattern !== "string") return;
    const matches = compilePattern(pattern)?.test(text);
    if (matches === undefined) result.markUnknown(BROKEN_PATTERN);
    else if (!matches) result.reject(() => `must match ${quote(pattern)}`, { keyword: "pattern" });
  },
};
