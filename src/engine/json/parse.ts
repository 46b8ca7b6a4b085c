import { visit } from "jsonc-parser";
import { type Digits, type ExactJson, isRounded } from "./digits.ts";
import { joinPointer } from "./pointer.ts";
import type { Json } from "./value.ts";

/** Most texts have no number that is long or large enough, and need no second reading. */
const LONG_NUMBER = /[\d.]{16}|\d[eE]\+?\d\d/;

/** A copy of a value as it would be sent as JSON. A `bigint` becomes a number, and its exact digits are recorded. */
export function toExactJson(given: unknown): ExactJson {
  const digits: Digits = {};
  const pointers = new Map<unknown, string>();
  const text = JSON.stringify(given, function (this: unknown, key: string, value: unknown) {
    const parent = pointers.get(this);
    const pointer = parent === undefined ? "" : joinPointer(parent, key);
    if (typeof value === "object") pointers.set(value, pointer);
    if (typeof value !== "bigint") return value;
    if (isRounded(String(value))) digits[pointer] = String(value);
    return Number(value);
  });
  return { value: JSON.parse(text ?? "null") as Json, digits };
}

/** Finds the numbers in valid JSON text that JavaScript would round. */
export function digitsIn(json: string): Digits | undefined {
  if (!LONG_NUMBER.test(json)) return undefined;
  let digits: Digits | undefined;
  visit(json, {
    onLiteralValue(value, offset, length, _line, _column, path) {
      const literal = typeof value === "number" ? json.slice(offset, offset + length) : "";
      if (!isRounded(literal)) return;
      digits ??= {};
      digits[joinPointer("", ...path())] = literal;
    },
  });
  return digits;
}
