import { describe, expect, test } from "vitest";
import { alignKeys } from "./align.ts";
import { diffSchemas } from "./index.ts";

const DRAFT_7 = "http://json-schema.org/draft-07/schema#";
const string = { type: "string" };
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const tagged = (kind, properties = {}) =>
  object({ kind: { const: kind }, ...properties }, { required: ["kind"] });
const summary = (before, after) =>
  diffSchemas(before, after).map(({ kind, pointer }) => `${kind} ${pointer}`.trim());

describe("equivalent schemas are no difference", () => {
  test.each([
    ["`{}` and `true`", object({ a: {} }, { additionalProperties: true }), object({ a: true })],
    ["`const` and `enum`", { const: "a" }, { enum: ["a"] }],
    ["`enum` and a union of constants", { enum: ["a", 1] }, { oneOf: [{ const: 1 }, { const: "a" }] }],
    ["a type list and a union", { type: ["string", "null"] }, { anyOf: [{ type: "null" }, string] }],
    [
      "`nullable`",
      { ...string, minLength: 1, nullable: true },
      { anyOf: [{ ...string, minLength: 1 }, { type: "null" }] },
    ],
    ["`$schema`", { ...string, $schema: DRAFT_7 }, string],
    [
      "an inlined `$ref`",
      object({ a: { $ref: "#/$defs/s" } }, { $defs: { s: string } }),
      object({ a: string }),
    ],
    [
      "a recursive definition under another name",
      { $ref: "#/$defs/a", $defs: { a: object({ next: { $ref: "#/$defs/a" } }) } },
      { $schema: DRAFT_7, ...object({ next: { $ref: "#" } }) },
    ],
    ["tuples", { prefixItems: [string], items: false }, { $schema: DRAFT_7, items: [string], maxItems: 1 }],
    ["exclusive bounds", { minimum: 1, exclusiveMinimum: true }, { exclusiveMinimum: 1 }],
    ["whole bounds", { type: "integer", exclusiveMinimum: 0 }, { type: "integer", minimum: 1 }],
    ["a short range", { type: "integer", minimum: 1, maximum: 2 }, { type: "integer", enum: [2, 1] }],
    [
      "`allOf`",
      { type: "object", allOf: [{ properties: { a: string } }, { required: ["a"] }] },
      object({ a: string }, { required: ["a"] }),
    ],
    [
      "tagged branches in another order",
      { oneOf: [tagged("a"), tagged("b")] },
      { anyOf: [tagged("b"), tagged("a")] },
    ],
    ["a branch that another covers", { anyOf: [string, { ...string, minLength: 2 }] }, string],
    [
      "a record's string keys",
      { type: "object" },
      { type: "object", propertyNames: string, additionalProperties: {} },
    ],
    ["escaped slashes", { pattern: "^a/b$" }, { pattern: "^a\\/b$" }],
    [
      "a description on the branch",
      { type: ["string", "null"], description: "d" },
      { anyOf: [{ ...string, description: "d" }, { type: "null" }] },
    ],
  ])("%s", (_, a, b) => {
    expect(diffSchemas(a, b)).toEqual([]);
    expect(diffSchemas(b, a)).toEqual([]);
  });
});

test.each([
  [string, {}, ["type-lost", "widened"]],
  [
    { anyOf: [tagged("a"), tagged("b")] },
    { type: "object", anyOf: [tagged("a"), tagged("b")] },
    ["type-gained"],
  ],
  [
    { $ref: "#/$defs/s", $defs: { s: string } },
    { ...string, $ref: "#/$defs/s", $defs: { s: string } },
    ["type-gained"],
  ],
  [
    object({ a: object({ b: string, c: string }, { required: ["b"] }) }),
    object({ a: { type: "object" } }),
    ["structure-erased /properties/a"],
  ],
  [{ oneOf: [tagged("a"), { type: "array" }] }, { type: "object" }, ["narrowed", "structure-erased"]],
  [object({ a: string, b: string }), object({ a: string }), ["structure-erased /properties/b"]],
  [object({ a: string }), object({ a: string }, { required: ["a"] }), ["required-added /properties/a"]],
  [object({ a: string }, { required: ["a"] }), object({ a: string }), ["required-removed /properties/a"]],
  [{ description: "d", default: null }, {}, ["description-lost", "default-lost"]],
  [{ type: "integer" }, { type: "number" }, ["widened"]],
  [{ enum: ["a", "b"] }, { enum: ["b", "c"] }, ["narrowed", "widened"]],
  [{ oneOf: [string, string] }, string, ["widened"]],
  [
    { ...string, anyOf: [{ pattern: "^a" }, { pattern: "^b" }] },
    { ...string, pattern: "^[ab]" },
    ["undecided /anyOf/1", "undecided /anyOf/0"],
  ],
  [
    {
      oneOf: [
        { type: "object", required: ["a"] },
        { type: "object", required: ["b"] },
      ],
    },
    { type: "object" },
    ["widened"],
  ],
  [{ enum: [1, 2] }, { enum: [1, 2], if: { const: 1 }, then: false }, ["narrowed"]],
  [{ enum: [{ a: 1 }] }, { enum: [{ a: 1 }], required: ["a"] }, []],
  [{ pattern: "^a" }, { pattern: "^[a]" }, ["undecided"]],
  [
    { oneOf: [{ required: ["a"] }, { required: ["b"] }], type: "object" },
    { anyOf: [{ required: ["a"] }, { required: ["b"] }], type: "object" },
    ["undecided /oneOf/0"],
  ],
  [
    { type: "number", anyOf: [{ maximum: 5 }, { minimum: 5, maximum: 9 }] },
    { type: "number", maximum: 9 },
    ["undecided"],
  ],
  [{ $ref: "#/$defs/gone" }, {}, ["undecided"]],
  [
    { oneOf: [tagged("a", { n: { maximum: 5 } }), tagged("b"), tagged("c")] },
    { oneOf: [tagged("b"), tagged("a", { n: { maximum: 4 } })] },
    ["narrowed /oneOf/2", "narrowed /oneOf/0/properties/n"],
  ],
])("%j against %j", (before, after, expected) => {
  expect(summary(before, after)).toEqual(expected);
});

test("a difference names both subschemas and the location in a call", () => {
  const list = (items) => JSON.parse(`{"properties":{"__proto__":{"items":${JSON.stringify(items)}}}}`);
  const before = { ...list({ $ref: "#/$defs/a~1b" }), $defs: { "a/b": { maxLength: 9 } } };
  expect(diffSchemas(before, list({ maxLength: 1 }))).toEqual([
    {
      kind: "narrowed",
      pointer: "/$defs/a~1b",
      afterPointer: "/properties/__proto__/items",
      path: ["__proto__", 0],
      keyword: "maxLength",
      message: "`__proto__[0]` must now have at most 1 character, where it was at most 9 characters.",
    },
  ]);
});

test("zod's safe-integer bounds are one narrowing, described as tiny", () => {
  const safe = { type: "integer", minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER };
  expect(diffSchemas({ type: "integer" }, safe)).toMatchObject([
    { kind: "narrowed", message: expect.stringContaining("hardly any call") },
  ]);
});

describe("`$ref`s that double at each level", () => {
  const doubling = (levels, wrap, last) => {
    const $defs = { [levels]: last };
    for (let i = 0; i < levels; i++)
      $defs[i] = wrap({ $ref: `#/$defs/${i + 1}` }, { $ref: `#/$defs/${i + 1}` });
    return { $ref: "#/$defs/0", $defs };
  };
  test.each([
    ["properties", 60, (a, b) => object({ a, b }), "narrowed"],
    ["allOf", 60, (a, b) => ({ allOf: [a, b] }), "narrowed"],
    ["anyOf", 60, (a, b) => ({ anyOf: [a, b] }), "undecided"],
    ["a very long chain", 2000, (a, b) => object({ a, b }), "undecided"],
  ])("through %s", (_, levels, wrap, kind) => {
    const differences = diffSchemas(
      doubling(levels, wrap, string),
      doubling(levels, wrap, { ...string, minLength: 1 }),
    );
    expect(new Set(differences.map((difference) => difference.kind))).toEqual(new Set([kind]));
    expect(differences.length).toBeLessThan(3);
  });
});

test("alignKeys follows the reference's order and puts new keys last", () => {
  const aligned = alignKeys(
    { b: [{ y: 0, x: 0 }], oneOf: 0, a: 0 },
    { c: 1, a: 2, anyOf: 5, b: [{ x: 3, y: 4 }] },
  );
  expect(JSON.stringify(aligned)).toBe('{"b":[{"y":4,"x":3}],"anyOf":5,"a":2,"c":1}');
});
