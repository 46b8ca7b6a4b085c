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
