import fc from "fast-check";
import { expect, test } from "vitest";
import { createValidator } from "../schema/validator.ts";
import { mapSubschemas } from "../schema/walk.ts";
import { diffSchemas } from "./index.ts";
import { schemaTree } from "./tree.ts";

const SCALARS = [null, true, false, -1, 0, 0.5, 1, 2, 3, 4, "", "a", "b", "ab", "abc"];
const SMALL = [null, true, 1, 0.5, "a", "b", [], {}];
const VALUES = [
  ...SCALARS,
  [],
  {},
  ...[...SCALARS, [], {}].flatMap((x) => [[x], { a: x }, { b: x }, { c: x }]),
  ...SMALL.flatMap((x) => [
    [x, x],
    [1, x],
    ["a", x, 1],
    [[x]],
    { a: x, b: 1 },
    { a: "a", b: x },
    { a: { a: x } },
  ]),
];

const TYPES = ["object", "array", "string", "number", "integer", "boolean", "null"];
const count = fc.integer({ min: 0, max: 3 });
const name = fc.constantFrom("a", "b");

function schemaOf(depth, below = false) {
  const keywords = [
    ["type", fc.constantFrom(...TYPES)],
    ["type", fc.subarray(TYPES, { minLength: 1 })],
    ["enum", fc.subarray([...SCALARS, [], { a: 1 }], { minLength: 1, maxLength: 4 })],
    ["const", fc.constantFrom(...SCALARS)],
    ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum"].map((keyword) => [keyword, count]),
    ...["minLength", "maxLength", "minItems", "maxItems", "minProperties"].map((keyword) => [keyword, count]),
    ["multipleOf", fc.constantFrom(0.5, 1, 2)],
    ["pattern", fc.constantFrom("^a", "b$")],
    ["required", fc.subarray(["a", "b"])],
    ["uniqueItems", fc.boolean()],
    ["dependentRequired", fc.constant({ a: ["b"] })],
    // Only below a property or an item, where a cycle reads deeper into the value.
    ...(below ? [["$ref", fc.constant("#")]] : []),
  ];
  if (depth > 0) {
    const [same, member] = [schemaOf(depth - 1, below), schemaOf(depth - 1, true)];
    const list = fc.array(same, { minLength: 1, maxLength: 3 });
    const applicators = [
      ...["anyOf", "anyOf", "oneOf", "oneOf", "allOf"].map((keyword) => [keyword, list]),
      ...["not", "if", "then"].map((keyword) => [keyword, same]),
      ...["items", "contains", "propertyNames"].map((keyword) => [keyword, member]),
      ["additionalProperties", fc.oneof(member, fc.constant(false))],
      ["prefixItems", fc.array(member, { minLength: 1, maxLength: 2 })],
      ["properties", fc.dictionary(name, member, { noNullPrototype: true })],
      ["properties", fc.dictionary(name, member, { noNullPrototype: true })],
      ["patternProperties", fc.dictionary(fc.constantFrom("^a", "[ac]"), member, { noNullPrototype: true })],
    ];
    keywords.push(...applicators, ...applicators);
  }
  const entry = fc.oneof(...keywords.map(([keyword, value]) => value.map((v) => [keyword, v])));
  return fc.array(entry, { maxLength: 3 }).map(Object.fromEntries);
}

/** Small edits, some of which keep the meaning, so that the two schemas are often close. */
const EDITS = [
  (node, other) => ({ ...node, ...other }),
  (_, other) => other,
  (node) => Object.fromEntries(Object.entries(node).slice(1)),
  (node) => ({
    allOf: Object.entries(node)
      .map(([key, value]) => ({ [key]: value }))
      .concat({}),
  }),
  (node, other) => ({ anyOf: [other, node] }),
  (node, other) => ({ oneOf: [node, other] }),
  (node, other) => ({ anyOf: [node, { ...node, ...other }] }),
  ({ oneOf, ...node }) => (oneOf ? { ...node, anyOf: oneOf.toReversed() } : node),
  ({ anyOf, ...node }) => (anyOf ? { ...node, oneOf: anyOf } : node),
  (node) => ({ anyOf: TYPES.map((type) => ({ allOf: [{ type }, node] })) }),
];

function edit(schema, position, change) {
  const nodes = [];
  const visit = (node, replace) => {
    if (typeof node === "boolean") return node;
    const index = nodes.push(node) - 1;
    const copy = mapSubschemas(node, (child) => visit(child, replace));
    return index === replace ? change(copy) : copy;
  };
  visit(schema, -1);
  return visit(schema, position % nodes.splice(0).length);
}

const NARROWING = ["narrowed", "required-added", "undecided"];
const WIDENING = ["widened", "required-removed", "structure-erased", "undecided"];

test("a value gets another verdict only where a difference in that direction is reported", () => {
  let equivalent = 0;
  let different = 0;
  const cases = fc.tuple(schemaOf(2), fc.nat(), fc.constantFrom(...EDITS), schemaOf(1), fc.boolean());
  fc.assert(
    fc.property(cases, ([original, position, change, other, swap]) => {
      const edited = edit(original, position, (node) => change(node, other));
      const [before, after] = JSON.parse(JSON.stringify(swap ? [edited, original] : [original, edited]));
      const differences = diffSchemas(before, after);
      const kinds = differences.map(({ kind }) => kind);
      const mayNarrow = kinds.some((kind) => NARROWING.includes(kind));
      const mayWiden = kinds.some((kind) => WIDENING.includes(kind));
      const shown = (node) => [...node.differences, ...node.children.flatMap(shown)];
      expect(new Set(shown(schemaTree(before, after, differences))).size).toBe(differences.length);
      if (mayNarrow && mayWiden) return;
      if (mayNarrow || mayWiden) different++;
      else equivalent++;
      const [was, is] = [createValidator(before), createValidator(after)];
      const changed = VALUES.find((value) => {
        const [wasValid, isValid] = [was(value).valid, is(value).valid];
        return wasValid !== isValid && !(wasValid ? mayNarrow : mayWiden);
      });
      expect(changed, JSON.stringify({ before, after })).toBeUndefined();
    }),
    { seed: 4, numRuns: Number(process.env.RUNS ?? 2000) },
  );
  expect(Math.min(equivalent, different)).toBeGreaterThan(300);
});
