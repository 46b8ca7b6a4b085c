import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { none } from "../../hosts/converters/none.ts";
import { DIALECT_URIS } from "../../schema/dialect.ts";
import { keywordsWhere } from "../../schema/keywords.ts";
import { editedSchema, jsonValue } from "../../schema/testing/arbitraries.ts";
import { oracleFor } from "../../schema/testing/oracle.ts";
import { shortestString } from "./automata.ts";
import { reviewTool } from "./review-tool.ts";

const text = { type: "string" };
const integer = { type: "integer" };
const list = { type: "array", items: integer };
const map = { type: "object", additionalProperties: text };
const pair = { type: "object", properties: { a: text, b: text } };
const matching = (pattern) => ({ ...text, pattern });
const adding = (schema, keywords) => [schema, { ...schema, ...keywords }];
const wrap = (v) => ({ type: "object", properties: { v } });

async function reviewOf(before, after, member = "inputSchema") {
  const side = (schema) => ({
    tool: { name: "t", inputSchema: { type: "object" }, [member]: schema },
    converter: none,
  });
  const { broke, harmless } = await reviewTool(side(before), side(after), { clients: [] });
  const findings = broke.map(({ finding }) => finding);
  return {
    findings: findings.filter(({ rule, breaksCallers }) => breaksCallers || rule.startsWith("review/")),
    harmless,
  };
}

/** Each is a schema and a narrower one. */
const NARROWINGS = [
  [matching("^https?://"), matching("^https://")],
  [matching("\\.(png|jpg|gif)$"), matching("\\.(png|jpg)$")],
  [matching("^(cus|acct)_[a-z0-9]+$"), matching("^cus_[a-z0-9]+$")],
  [matching("^[a-z0-9._-]+$"), matching("^[a-z0-9_-]+$")],
  [matching("^v?\\d+\\.\\d+$"), matching("^\\d+\\.\\d+$")],
  [matching("^#([0-9a-f]{3}|[0-9a-f]{6})$"), matching("^#[0-9a-f]{6}$")],
  [matching("^[a-z-]+$"), matching("^(?!.*--)[a-z-]+$")],
  adding(text, { pattern: "^\\S+$" }),
  adding(text, { minLength: 1 }),
  adding(matching("^(ab)+\\d$"), { maxLength: 40 }),
  adding(text, { enum: ["a"] }),
  adding(text, { const: "a" }),
  adding(text, { not: { const: "admin" } }),
  adding(text, { allOf: [{ maxLength: 9 }] }),
  adding(text, { anyOf: [{ maxLength: 2 }, { minLength: 5 }] }),
  [{ anyOf: [integer, { type: "number" }] }, { oneOf: [integer, { type: "number" }] }],
  [{ type: "number" }, integer],
  [{ minLength: 1 }, { ...text, minLength: 1 }],
  adding({ ...integer, multipleOf: 5 }, { maximum: 60 }),
  adding({ ...integer, multipleOf: 5 }, { minimum: -60 }),
  adding({ type: "number", exclusiveMaximum: 1 }, { maximum: 0.5 }),
  adding({ type: "number", minimum: 0 }, { exclusiveMinimum: 0 }),
  adding(integer, { exclusiveMaximum: 7 }),
  adding(integer, { multipleOf: 2 }),
  [
    { ...integer, multipleOf: 5 },
    { ...integer, multipleOf: 10 },
  ],
  adding(list, { minItems: 1 }),
  adding({ ...list, uniqueItems: true }, { maxItems: 20 }),
  adding(list, { uniqueItems: true }),
  adding({ type: "array" }, { items: text }),
  adding({ type: "array" }, { prefixItems: [text] }),
  adding({ type: "array", prefixItems: [text] }, { unevaluatedItems: false }),
  adding(list, { contains: { const: 3 } }),
  adding({ ...list, contains: { const: 3 } }, { minContains: 2 }),
  adding({ ...list, contains: { const: 3 } }, { maxContains: 2 }),
  adding(map, { minProperties: 1 }),
  adding(map, { maxProperties: 50 }),
  adding(pair, { maxProperties: 1 }),
  adding(map, { propertyNames: { maxLength: 40 } }),
  adding({ ...map, propertyNames: { pattern: "^[a-z.]+$" } }, { propertyNames: { pattern: "^[a-z]+$" } }),
  adding(map, { patternProperties: { "^x-": { ...text, maxLength: 3 } } }),
  adding(map, { additionalProperties: { ...text, maxLength: 3 } }),
  adding(pair, { required: ["a"] }),
  adding(pair, { dependentRequired: { a: ["b"] } }),
  adding(pair, { dependencies: { a: ["b"] } }),
  adding(pair, { dependentSchemas: { a: { required: ["b"] } } }),
  adding(pair, { not: { required: ["a", "b"] } }),
  adding(pair, { if: { properties: { a: { const: "x" } }, required: ["a"] }, then: { required: ["b"] } }),
  adding(pair, { if: { required: ["a"] }, else: { required: ["b"] } }),
  adding({ type: "object", allOf: [pair] }, { unevaluatedProperties: integer }),
];

describe.each(NARROWINGS)("from %j to %j", (...schemas) => {
  const [wide, narrow] = schemas.map(wrap);

  it("breaks arguments, and the reverse breaks results, with an example that an independent validator confirms", async () => {
    // `dependencies` is from draft-07.
    const dialect = schemas[1].dependencies ? "draft-07" : "2020-12";
    const [acceptsWide, acceptsNarrow] = [await oracleFor(wide, dialect), await oracleFor(narrow, dialect)];
    for (const { findings } of [await reviewOf(wide, narrow), await reviewOf(narrow, wide, "outputSchema")]) {
      expect(findings.map(({ severity, breaksCallers }) => [severity, breaksCallers])).toEqual([
        ["error", true],
      ]);
      expect([acceptsWide(findings[0].witness), acceptsNarrow(findings[0].witness)]).toEqual([true, false]);
    }
  });

  it("is harmless in the other direction", async () => {
    const [input, output] = [await reviewOf(narrow, wide), await reviewOf(wide, narrow, "outputSchema")];
    expect([input.findings, output.findings]).toEqual([[], []]);
    expect(input.harmless.map(({ release }) => release)).toContain("minor");
  });
});

it("reports a break when a free-form object gets a listed key", async () => {
  const { findings } = await reviewOf(wrap({ type: "object" }), wrap(pair));
  expect(findings).toMatchObject([{ rule: "review/call-broken", witness: { v: { a: 7 } } }]);
});

it("has a narrowing for every validation keyword", () => {
  const untried = [...keywordsWhere(({ role }) => role === "constraint")].filter(
    (keyword) => !JSON.stringify(NARROWINGS).includes(`"${keyword}"`),
  );
  // The reader resolves or rewrites these before a review sees them.
  expect(untried).toEqual(["$ref", "$recursiveRef", "$dynamicRef", "additionalItems"]);
});

it.each([
  [matching("^[0-9]+$"), matching("^\\d+$")],
  [matching("^[a-z\\_]+$"), matching("^[_a-z]+$")],
  adding(matching("^[a-z]{3}$"), { minLength: 1, maxLength: 10 }),
  adding(integer, { minimum: Number.MIN_SAFE_INTEGER, maximum: Number.MAX_SAFE_INTEGER }),
  [{}, { c: text }].map((added) => ({
    anyOf: [pair.properties, {}].map((listed) => ({ type: "object", properties: { ...listed, ...added } })),
  })),
  adding({ allOf: [pair], unevaluatedProperties: false }, { description: "New." }),
])("finds no break from %j to %j", async (before, after) => {
  expect((await reviewOf(wrap(before), wrap(after))).findings).toEqual([]);
});

it.each([
  [matching("^(a+)b\\1$"), matching("^(a+)[b]\\1$")],
  [matching("a[ab]{30}$"), matching("a[ba]{30}$")],
])("reports the change from %j to %j as not checked", async (before, after) => {
  for (const member of ["inputSchema", "outputSchema"]) {
    expect((await reviewOf(wrap(before), wrap(after), member)).findings).toMatchObject([
      { rule: "review/undecided", severity: "error", harm: "not-checked", pointer: "/properties/v" },
    ]);
  }
});

it("decides inclusion between patterns as the regular expression engine does", () => {
  const atom = fc.constantFrom(
    "a",
    "b",
    "[ab]",
    ".",
    "a*",
    "b+",
    "(a|bb)?",
    "$",
    "(?=a)",
    "(?!.*bb)",
    "(a|$)",
  );
  const sequence = fc.tuple(fc.constantFrom("", "^", "(^|b)"), fc.array(atom, { maxLength: 3 }));
  const pattern = fc
    .array(sequence, { minLength: 1, maxLength: 2 })
    .map((all) => all.map((parts) => parts.flat().join("")).join("|"));
  const words = [""];
  for (const word of words) if (word.length < 4) words.push(...[..."abc\n"].map((next) => word + next));
  const holds = (inner, outer) => {
    const differs = (word) => new RegExp(inner, "u").test(word) && !new RegExp(outer, "u").test(word);
    const found = shortestString({ matching: [inner], notMatching: outer, minLength: 0 });
    expect(found).not.toBeUndefined();
    expect(found === null ? !words.some(differs) : differs(found)).toBe(true);
  };
  fc.assert(fc.property(pattern, pattern, holds), { seed: 3, numRuns: 300 });
});

it("passes no change after which a valid call is rejected", async () => {
  const dialect = "2020-12";
  const values = fc.sample(jsonValue, { seed: 5, numRuns: 400 });
  // A review assumes that nobody sends a key that the schema does not list, so edits that list one are left out.
  const hasNewKey = (before, after) => keyListsOf(after).some((keys) => !keyListsOf(before).includes(keys));
  const keyListsOf = (node) =>
    typeof node === "object" && node !== null
      ? [
          ...(node.properties ? [Object.keys(node.properties).join()] : []),
          ...Object.values(node).flatMap(keyListsOf),
        ]
      : [];
  const numRuns = Number(process.env.RUNS ?? 120);
  let passed = 0;
  const holds = async (edit, isReversed) => {
    const [before, after] = (isReversed ? edit.toReversed() : edit).map((schema) => ({
      $schema: DIALECT_URIS[dialect],
      ...wrap({ ...schema, $id: "https://example.com/v" }),
    }));
    fc.pre(!hasNewKey(before, after));
    if ((await reviewOf(before, after)).findings.length > 0) return;
    passed++;
    const [wasValid, isValid] = [await oracleFor(before, dialect), await oracleFor(after, dialect)];
    expect(values.filter((v) => wasValid({ v }) && !isValid({ v }))).toEqual([]);
  };
  await fc.assert(fc.asyncProperty(editedSchema(dialect), fc.boolean(), holds), {
    seed: 5,
    numRuns,
    endOnFailure: true,
  });
  // A review that passed nothing would satisfy the property too.
  expect(passed).toBeGreaterThan(numRuns / 3);
}, 200_000);
