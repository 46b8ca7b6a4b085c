import fc from "fast-check";
import { expect, test } from "vitest";
import { DIALECT_URIS, DIALECTS } from "../schema/dialect.ts";
import { editedSchema, jsonSchema } from "../schema/testing/arbitraries.ts";
import { createValidator } from "../schema/validator.ts";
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

const NARROWING = ["narrowed", "required-added", "undecided"];
const WIDENING = ["widened", "required-removed", "structure-erased", "undecided"];

const numRuns = Number(process.env.RUNS ?? 300);
const inDialect = (schema, dialect) => ({ $schema: DIALECT_URIS[dialect], ...schema });

/** Fails if a value changes its verdict in a direction that no difference reports. Gives how many directions are reported. */
function checkPair(before, after) {
  const differences = diffSchemas(before, after);
  const kinds = differences.map(({ kind }) => kind);
  const mayNarrow = kinds.some((kind) => NARROWING.includes(kind));
  const mayWiden = kinds.some((kind) => WIDENING.includes(kind));
  const shown = (node) => [...node.differences, ...node.children.flatMap(shown)];
  expect(new Set(shown(schemaTree(before, after, differences))).size).toBe(differences.length);
  const [was, is] = [createValidator(before), createValidator(after)];
  const changed = (mayNarrow && mayWiden ? [] : VALUES).find((value) => {
    const [wasValid, isValid] = [was(value).valid, is(value).valid];
    return wasValid !== isValid && !(wasValid ? mayNarrow : mayWiden);
  });
  expect(changed, JSON.stringify({ before, after })).toBeUndefined();
  return Number(mayNarrow) + Number(mayWiden);
}

test.each(DIALECTS)(
  "%s: an edit changes a verdict only in a direction that is reported",
  (dialect) => {
    const directions = [0, 0, 0];
    const holds = (pair, swap) => {
      const [before, after] = (swap ? pair.toReversed() : pair).map((schema) => inDialect(schema, dialect));
      directions[checkPair(before, after)]++;
    };
    fc.assert(fc.property(editedSchema(dialect), fc.boolean(), holds), { seed: 4, numRuns });
    // Answering "undecided" to everything would satisfy the property too.
    expect(Math.min(directions[0], directions[1])).toBeGreaterThan(numRuns / 30);
  },
  120_000,
);

test("another `$schema` changes a verdict only in a direction that is reported", () => {
  const directions = [0, 0, 0];
  const dialect = fc.constantFrom(...DIALECTS);
  const holds = (schema, from, to) => {
    directions[checkPair(inDialect(schema, from), inDialect(schema, to))]++;
  };
  fc.assert(fc.property(jsonSchema("draft-07"), dialect, dialect, holds), { seed: 4, numRuns });
  expect(Math.min(directions[0], directions[1])).toBeGreaterThan(numRuns / 30);
}, 120_000);
