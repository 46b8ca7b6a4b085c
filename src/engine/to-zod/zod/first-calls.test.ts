import { expect, test } from "vitest";
import { toZod } from "../index.ts";

const source = {
  type: "object",
  properties: { list: { type: "array", items: { type: "number" } }, name: { type: "string" }, any: {} },
};
const circular = {};
circular.any = circular;

test.each([
  ["a valid call", { list: [1], other: { a: null } }],
  ["an invalid call", { list: ["1"] }],
  ["a key set to undefined", { name: undefined }],
  ["a number that JSON lacks", { list: [Number.NaN] }],
  ["a hole", { list: new Array(1) }],
  ["a Date", { any: new Date(0) }],
  ["a circular value", circular],
  ["no object", "text"],
])("%s has the same result before and after the fields are built", (_, value) => {
  const built = toZod(source);
  expect(Object.keys(built.shape)).toEqual(["list", "name", "any"]);
  const outcome = ({ data, error }) => ({ data, issues: error?.issues });
  expect(outcome(toZod(source).safeParse(value))).toEqual(outcome(built.safeParse(value)));
});

test("the result is a copy, and a refinement still runs", () => {
  const value = { list: [1] };
  toZod(source).parse(value).list.push(2);
  expect(value).toEqual({ list: [1] });
  const refined = toZod(source).refine(() => false);
  expect(refined.safeParse(value).success).toBe(false);
});

test.each([{}, { resilient: true }, { assertFormats: true }])(
  "every call keeps its key order with %j",
  (options) => {
    const pair = { properties: { a: {}, b: {} } };
    const properties = { a: { type: "array", items: pair }, b: { anyOf: [{ type: "null" }, pair] } };
    const schema = toZod({ type: "object", properties }, options);
    const text = '{"other":1,"b":{"b":1,"__proto__":2,"a":3},"a":[{"b":1,"a":2}]}';
    for (let call = 0; call < 25; call++) expect(JSON.stringify(schema.parse(JSON.parse(text)))).toBe(text);
  },
);
