import { expect, test } from "vitest";
import * as z from "zod";
import { toZod } from "../index.ts";
import { verdicts } from "../testing/publish.ts";

const closed = { type: "object", unevaluatedProperties: false };
const branch = (key, type) => ({ properties: { [key]: { type } }, required: [key] });

test.each([
  ["a deprecated property", { ...closed, properties: { a: { deprecated: true } } }, { a: 1 }, { b: 1 }],
  ["`oneOf: [true]`", { ...closed, oneOf: [true] }, {}, { a: 1 }],
  [
    "an allOf that holds a union",
    { ...closed, allOf: [{ anyOf: [branch("a", "string"), branch("b", "number")] }] },
    { b: 1 },
    { a: 1, b: 1 },
  ],
  [
    "`$recursiveRef`",
    {
      $schema: "https://json-schema.org/draft/2019-09/schema",
      $recursiveAnchor: true,
      items: [{ type: "number" }, { $recursiveRef: "#", unevaluatedItems: false }],
    },
    [1, [2]],
    [1, [2, [], 3]],
  ],
])("%s gets the specification's verdict", (_, source, good, bad) => {
  expect(toZod(source).safeParse(good).success).toBe(true);
  const schema = toZod(source);
  expect(verdicts(schema, bad)).toEqual([false, false, false]);
  expect(verdicts(schema, good)).toEqual([true, true, true]);
});

test.each(["anyOf", "oneOf"])(
  "a recursive %s reads a value a number of times linear in its depth",
  (keyword) => {
    const node = (kind) => ({ properties: { child: { $ref: "#" }, kind: { const: kind } } });
    const schema = z.object({ tree: toZod({ ...closed, [keyword]: [node("a"), node("b")] }) });
    const readsAt = (depth, leaf, success) => {
      let reads = 0;
      const nest = (child) =>
        new Proxy(
          { kind: "b", child },
          {
            get(target, key) {
              reads++;
              return target[key];
            },
          },
        );
      expect(schema.safeParse({ tree: Array.from({ length: depth }).reduce(nest, leaf) }).success).toBe(
        success,
      );
      return reads;
    };
    for (const [leaf, success] of [
      [{ kind: "b" }, true],
      [{ kind: "b", other: 1 }, false],
    ]) {
      expect(readsAt(80, leaf, success)).toBeLessThan(2.2 * readsAt(40, leaf, success));
    }
  },
);
