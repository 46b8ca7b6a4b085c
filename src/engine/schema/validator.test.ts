import { expect, test } from "vitest";
import { DIALECTS } from "./dialect.ts";
import { createValidator } from "./validator.ts";

test.each(DIALECTS)("a maximum of 0 is a bound in %s", (dialect) => {
  const verdicts = (schema) =>
    [-1, 0, 1, "1"].map((value) => createValidator(schema, { dialect })(value).valid);
  expect(verdicts({ maximum: 0 })).toEqual([true, true, false, true]);
  expect(verdicts({ maximum: 0, exclusiveMaximum: true })).toEqual([true, false, false, true]);
});

test("an empty `patternProperties` leaves other keys refused", () => {
  expect(createValidator({ patternProperties: {}, additionalProperties: false })({ a: 1 }).valid).toBe(false);
});

test.each(DIALECTS)("%s: a pointer is read from the root, not from one of its children", (dialect) => {
  const inner = { properties: { b: { type: "string" } } };
  const properties = {
    a: inner,
    b: { type: "number" },
    c: { $ref: "#/properties/b" },
    d: inner,
    e: { $ref: "#" },
  };
  const validate = createValidator({ properties, definitions: { other: { type: "null" } } }, { dialect });
  const values = [{ c: 1 }, { c: "x" }, { e: { b: 1 } }, { e: { b: "x" } }];
  expect(values.map((value) => validate(value).valid)).toEqual([true, false, true, false]);
});

test("a boolean `contains` is counted", () => {
  expect(createValidator({ contains: true, maxContains: 1 })([1, 2]).valid).toBe(false);
  expect(createValidator({ contains: false, minContains: 0 })([1]).valid).toBe(true);
});

test("draft-07 ignores an `if` beside a `$ref`", () => {
  const schema = { $ref: "#/definitions/any", if: true, then: false, definitions: { any: {} } };
  expect(createValidator(schema, { dialect: "draft-07" })(1).valid).toBe(true);
});
