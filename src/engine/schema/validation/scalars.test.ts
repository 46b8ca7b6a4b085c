import { expect, it } from "vitest";
import { createValidator } from "../validator.ts";

it.each([
  [{ minProperties: 1 }, {}, "must not be empty"],
  [{ maxProperties: 1 }, { a: 1, b: 2 }, "must have at most 1 key"],
  [{ maxItems: 1 }, [1, 2], "must have at most 1 item"],
  [{ maxLength: 2 }, "abc", "must have at most 2 characters"],
])("uses the singular or plural that fits the limit %j", (schema, value, message) => {
  expect(createValidator(schema)(value).issues).toMatchObject([{ message }]);
});
