import { expect, test } from "vitest";
import { isAnchored, patternFeatures, withPlainSlashes } from "./pattern-syntax.ts";

test.each([
  ["^(?!a)(?<=b)c\\b", ["lookahead", "lookbehind", "word-boundary"]],
  ["(?<n>a)\\k<n>\\p{L}+?", ["named-group", "backreference", "lazy-quantifier", "unicode-property"]],
  ["[(?=]\\(?!\\\\b[\\b]\\_", []],
  ["(?P<n>a)", []],
])("%s uses %j", (pattern, features) => {
  expect([...patternFeatures(pattern)]).toEqual(features);
});

test("a pattern is anchored only if each alternative is, at both ends", () => {
  expect(["^a$", "^a$|^b$", "^a|b$", "^a\\$", "[^a]$"].map(isAnchored)).toEqual([
    true,
    true,
    false,
    false,
    false,
  ]);
});

test("only an escaped slash loses its backslash", () => {
  expect(withPlainSlashes("a\\/[\\/]\\\\/")).toBe("a/[/]\\\\/");
});
