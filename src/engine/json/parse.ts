import { visit } from "jsonc-parser";
import { type Digits, type ExactJson, isRounded } from "./digits.ts";
import { joinPointer } from "./pointer.ts";
import type { Json } from "./value.ts";

/** Most texts have no number that is long or large enough, and need no second reading. */
const LONG_NUMBER = /[\d.]{16}|\d[eE]\+?\d\d/;

/** `JSON.parse`, which also keeps the digits of the numbers that it rounds. */
export function parseExact(text: string): ExactJson {
  const value = JSON.parse(text) as Json;
  const digits = digitsIn(text);
  return digits ? { value, digits } : { value };
}

/** The digits of valid JSON text. */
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
