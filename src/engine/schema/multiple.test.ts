import { expect, it } from "vitest";
import { isMultiple } from "./multiple.ts";

it.each([
  [0.3, 0.1, true],
  [0.35, 0.1, false],
  [1e308, 0.5, true],
  [1e22, 7, false],
  [0.5, 0, false],
  [Number.POSITIVE_INFINITY, 2, false],
  [2, Number.POSITIVE_INFINITY, false],
])("%d is a multiple of %d: %s", (value, divisor, expected) => {
  expect(isMultiple(value, divisor)).toBe(expected);
});
