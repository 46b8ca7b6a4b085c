import { expect, test } from "vitest";
import { withPlainSlashes } from "./pattern.ts";
import { patternFeatures } from "./pattern-syntax.ts";

test.each([
  ["^(?!a)(?<=b)c\\b", ["lookahead", "lookbehind", "word-boundary"]],
  ["(?<n>a)\\k<n>\\p{L}+?", ["backreference"]],
  ["[(?=]\\(?!\\\\b[\\b]\\_", []],
  ["(?P<n>a)", []],
])("%s uses %j", (pattern, features) => {
  expect([...patternFeatures(pattern)]).toEqual(features);
});

test("only an escaped slash loses its backslash", () => {
  expect(withPlainSlashes("a\\/[\\/]\\\\/")).toBe("a/[/]\\\\/");
});
