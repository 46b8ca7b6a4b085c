import { expect, test } from "vitest";
import * as z from "zod";
import { toZod } from "../index.ts";
import { publish } from "../testing/publish.ts";

const source = {
  type: "object",
  description: "A tool.",
  properties: {
    list: { type: "array", items: { type: "number" }, default: [], examples: [[1]] },
    either: { type: ["string", "object"] },
    short: { anyOf: [{ type: "string", maxLength: 2 }, { type: "number" }] },
    nested: { type: "object", properties: { n: { type: "number" } } },
  },
  additionalProperties: { type: "boolean" },
};
const schema = toZod(source, { resilient: true });

test("parses text only where the schema rejects it and accepts its value", () => {
  const sent = { list: "[1]", either: "{}", short: "123", other: "true" };
  expect(schema.parse(sent)).toEqual({ list: [1], either: "{}", short: 123, other: true });
  expect(sent.list).toBe("[1]");
  expect(schema.parse({ short: "12" })).toEqual({ short: "12" });
  for (const call of [{ list: '["a"]' }, { list: "[1" }, { nested: { n: "1" } }]) {
    expect(schema.safeParse(call).success).toBe(false);
  }
  expect(toZod(source).safeParse({ list: "[1]" }).success).toBe(false);
});

test("publishes the same schema", () => {
  for (const target of ["draft-2020-12", "draft-7"]) {
    expect(publish(schema, target)).toEqual(publish(toZod(source), target));
  }
});

test("works through a root union, parsing no more than it must", () => {
  const branch = (a, b) => ({ properties: { a: { type: a }, b: { type: b } }, required: ["a", "b"] });
  const union = toZod(
    { type: "object", anyOf: [branch("array", "number"), branch("array", "string")] },
    { resilient: true },
  );
  expect(union.parse({ a: "[]", b: "1" })).toEqual({ a: [], b: "1" });
});

test("judges the parsed value by the root's other keywords", () => {
  const root = { type: "object", properties: { n: { type: "number" } }, not: { const: { n: 1 } } };
  expect(toZod(root, { resilient: true }).parse({ n: "2" })).toEqual({ n: 2 });
  expect(toZod(root, { resilient: true }).safeParse({ n: "1" }).success).toBe(false);
});

test("holds as a shape, as a property, and after omit", () => {
  expect(z.object(schema.shape).parse({ list: "[1]" })).toEqual({ list: [1] });
  expect(z.object({ inner: schema }).parse({ inner: '{"list":[1]}' })).toEqual({ inner: { list: [1] } });
  expect(schema.omit({ short: true }).parse({ list: "[1]" })).toEqual({ list: [1] });
});
