import { expect, test } from "vitest";
import { DIALECT_URIS, DIALECTS } from "./dialect.ts";
import { describeIssue } from "./issue.ts";
import { createValidator } from "./validator.ts";

test.each(DIALECTS)("a maximum of 0 is a bound in %s", (dialect) => {
  const verdicts = (schema) =>
    [-1, 0, 1, "1"].map((value) => createValidator(schema, { dialect })(value).valid);
  expect(verdicts({ maximum: 0 })).toEqual([true, true, false, true]);
  expect(verdicts({ maximum: 0, exclusiveMaximum: true })).toEqual([true, false, false, true]);
});

test("an empty `patternProperties` leaves other keys rejected", () => {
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

const verdictsOf = (schema, values, options?) =>
  values.map(createValidator(schema, options)).map(({ valid }) => valid);

test.each([
  [
    "`deprecated` is an annotation",
    { properties: { a: { deprecated: true } }, unevaluatedProperties: false },
    { a: 1 },
    { b: 1 },
  ],
  ["`enum` ignores the order of keys", { enum: [{ x: 1, y: 2 }] }, { y: 2, x: 1 }, { y: 1, x: 2 }],
  [
    "an escape of the older mode is read",
    { patternProperties: { "^\\_x": {} }, required: ["a"] },
    { a: 1 },
    { _x: 1 },
  ],
  ["a bare % is part of a name", { $ref: "#/$defs/a%b", $defs: { "a%b": { type: "string" } } }, "a", 1],
  [
    "`nullable` counts wherever a `$ref` leads",
    { $ref: "#/components/schemas/S", components: { schemas: { S: { type: "string", nullable: true } } } },
    null,
    1,
  ],
  [
    "a meta-schema is known",
    { $ref: "http://json-schema.org/draft-04/schema#" },
    { type: "string" },
    { type: 1 },
  ],
  ["`true` evaluates no key", { oneOf: [true], unevaluatedProperties: false }, {}, { a: 1 }],
  [
    "a failed branch evaluates no key",
    {
      allOf: [{ anyOf: [{ properties: { a: { type: "string" } } }, { properties: { b: true } }] }],
      unevaluatedProperties: false,
    },
    { a: "a", b: 1 },
    { a: 1, b: 1 },
  ],
  [
    "a branch does not see what its parent's `$ref` evaluated",
    {
      $ref: "#/$defs/a",
      anyOf: [{ unevaluatedProperties: false }],
      $defs: { a: { properties: { a: true } } },
    },
    {},
    { a: 1 },
  ],
  [
    "`$recursiveRef` evaluates items",
    {
      $schema: DIALECT_URIS["2019-09"],
      items: [{ type: "number" }, { $recursiveRef: "#", unevaluatedItems: false }],
    },
    [1, [2]],
    [1, [2, [3], 4]],
  ],
  [
    "in 2019-09, `contains` evaluates no item",
    { $schema: DIALECT_URIS["2019-09"], contains: true, unevaluatedItems: { type: "number" } },
    [1],
    ["a"],
  ],
  [
    "draft 4 has no `contains`",
    { $schema: DIALECT_URIS["draft-04"], contains: false, maxItems: 1 },
    [1],
    [1, 2],
  ],
])("%s", (_, schema, valid, invalid) => {
  expect(verdictsOf(schema, [valid, invalid])).toEqual([true, false]);
});

test.each([
  ["a dangling `$ref`", { $ref: "#/nowhere" }],
  ["a pattern that does not compile", { pattern: "(?P<name>a)" }],
  ["a circular `$ref`", { $ref: "#/properties/a" }],
  ["a dangling `$ref` under `not`", { not: { $ref: "#/nowhere" } }],
])("%s makes the verdict unknown only for a value that reaches it", (_, a) => {
  const schema = { properties: { a }, required: ["b"] };
  expect(verdictsOf(schema, [{ b: 1 }, { a: "x" }, { a: "x", b: 1 }])).toEqual([true, false, null]);
});

test("a key pattern that does not compile hides only what depends on it", () => {
  const schema = { patternProperties: { "(": { type: "string" } }, required: ["a"] };
  expect(verdictsOf(schema, [{ a: "x" }, { b: "x" }, { a: 1 }])).toEqual([true, false, null]);
});

test("an issue names its location and says what is wrong", () => {
  const item = {
    properties: { "a/b": { type: ["object", "null"] } },
    required: ["id"],
    additionalProperties: false,
  };
  const { issues } = createValidator({ properties: { list: { items: item } } })({
    list: [{ "a/b": "{}", c: 1 }],
  });
  expect(issues.map(describeIssue)).toEqual([
    '`list[0]` lacks the required key "id"',
    "`list[0].a/b` must be an object or null, not a string",
    "`list[0].c` is not an allowed key",
  ]);
});

test.each([
  [true, "must be an object or an integer or null, not a boolean"],
  [0, "must be at least 1"],
  [{ a: { b: 1 } }, "matches no branch of its `anyOf`: its `a.b` must be a string, not an integer"],
])("a union that rejects %j says what the branch for its type wants", (value, message) => {
  const object = { type: "object", properties: { a: { properties: { b: { type: "string" } } } } };
  const validate = createValidator({ anyOf: [object, { type: "integer", minimum: 1 }, { type: "null" }] });
  expect(validate(value).issues).toEqual([{ path: [], message }]);
});

// Without the cache, each of these takes 2^60 steps.
test.each(["allOf", "anyOf", "oneOf"])("`$ref`s that double under %s come to an end", (keyword) => {
  const $defs = { d60: { type: "string" } };
  for (let i = 0; i < 60; i++)
    $defs[`d${i}`] = { [keyword]: [0, 1].map(() => ({ $ref: `#/$defs/d${i + 1}` })) };
  expect(verdictsOf({ $ref: "#/$defs/d0", $defs }, ["a", 1])).toEqual([keyword !== "oneOf", false]);
});

test("a recursive union under `unevaluatedProperties` comes to an end", () => {
  const branch = (key) => ({ properties: { next: { $ref: "#" }, [key]: true } });
  const schema = { anyOf: [branch("a"), branch("b")], unevaluatedProperties: false };
  const nest = (leaf) => Array.from({ length: 60 }).reduce((next) => ({ next }), leaf);
  expect(verdictsOf(schema, [nest({ a: 1 }), nest({ c: 1 })])).toEqual([true, false]);
});
