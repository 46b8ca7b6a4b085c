import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { Merger } from "../schema/merge/merger.ts";
import { satisfiableSchema } from "../schema/testing/arbitraries.ts";
import { createValidator } from "../schema/validator.ts";
import { samplesFor } from "./index.ts";
import { startingSample } from "./starting.ts";
import { everyVariantOf } from "./variant.ts";

const object = (properties, more = {}) => ({ type: "object", properties, ...more });
const requiring = (properties, more = {}) =>
  object(properties, { required: Object.keys(properties), ...more });
const toolOf = (inputSchema, description?) => ({ name: "tool", description, inputSchema });
const valueFor = (schema, name = "value") => startingSample(toolOf(requiring({ [name]: schema })))[name];

describe("startingSample", () => {
  it("holds only what is required", () => {
    const schema = object({ title: { type: "string" }, draft: { type: "boolean" } }, { required: ["title"] });
    expect(startingSample(toolOf(schema))).toEqual({ title: "Quarterly report" });
  });

  it.each([
    ["blockId", { type: "string" }, "block-1"],
    ["contact_email", { type: "string" }, "ada@example.com"],
    ["when", { type: "string", format: "date" }, "2031-03-04"],
    ["limit", { type: "integer" }, 10],
    ["limit", { type: "integer", maximum: 5 }, 1],
    ["shade", { type: "string", examples: ["teal"] }, "teal"],
    ["size", { type: "integer", default: 3 }, 3],
    ["size", { type: "integer", minimum: 20, default: 3 }, 20],
    ["note", { type: ["null", "boolean"] }, true],
  ])("suits the key %s with %j", (name, schema, expected) => {
    expect(valueFor(schema, name)).toEqual(expected);
  });

  it.each([
    "^#[0-9A-Fa-f]{6}$",
    "^\\d+px$",
    "^(?:[A-Z]{2}-)+\\d{3,5}$",
    "^(ab|cd)\\1$",
    "^(?=.*[A-Z])(?=.*\\d).{8,}$",
    "^\\p{Lu}\\p{Ll}+$",
    "^[^a-z0-9]\\_$",
    "^(?!example)[a-z]+$",
  ])("matches the pattern %s", (pattern) => {
    const flags = pattern.includes("\\p") ? "u" : "";
    expect(valueFor({ type: "string", pattern })).toMatch(new RegExp(pattern, flags));
  });

  it.each([
    { type: "number", exclusiveMinimum: 0, exclusiveMaximum: 1 },
    { type: "number", multipleOf: 0.25, minimum: 1.1 },
    { type: "integer", maximum: -7 },
    { type: "string", minLength: 30, pattern: "^[a-f]+$" },
    { type: "array", items: { type: "string" }, minItems: 3, uniqueItems: true },
    { type: "array", prefixItems: [{ const: "a" }, { type: "integer" }], items: false, minItems: 2 },
    { type: "array", contains: { const: 4 } },
    { type: "object", minProperties: 2, additionalProperties: { type: "integer" } },
    {
      type: "object",
      patternProperties: { "^x-": { const: 1 } },
      minProperties: 1,
      additionalProperties: false,
    },
    { allOf: [requiring({ a: { type: "integer" } }), requiring({ a: { minimum: 5 }, b: { const: true } })] },
    { enum: ["a", "b"], not: { const: "a" } },
    { oneOf: [{ type: "integer" }, { type: "number", minimum: 2 }] },
    requiring({ a: { const: 1 } }, { if: { required: ["a"] }, then: requiring({ b: { type: "string" } }) }),
    requiring({ a: { const: 1 } }, { dependentRequired: { a: ["b"] } }),
  ])("is valid for %j", (schema) => {
    expect(createValidator(schema)(valueFor(schema))).toEqual({ valid: true, issues: [] });
  });

  it("prefers a documented call, and skips quoted results and arguments", () => {
    const description = 'Returns {"ok": true}. Pass {"x": {"word": "no"}}. Example: {"word": "two\nlines {"}';
    const tool = toolOf(requiring({ word: { type: "string" } }), description);
    expect(startingSample(tool)).toEqual({ word: "two\nlines {" });
  });

  it("treats __proto__ as an ordinary key", () => {
    const schema = JSON.parse('{"properties":{"__proto__":{"const":1}},"required":["__proto__"]}');
    expect(JSON.stringify(startingSample(toolOf(schema)))).toBe('{"__proto__":1}');
  });

  it("leaves a recursion by its other branch", () => {
    const $defs = { list: { anyOf: [requiring({ next: { $ref: "#/$defs/list" } }), { type: "null" }] } };
    const schema = requiring({ list: { $ref: "#/$defs/list" } }, { $defs });
    expect(createValidator(schema)(startingSample(toolOf(schema))).valid).toBe(true);
  });
});

describe("samplesFor", () => {
  const target = {
    oneOf: [
      requiring({ kind: { const: "page" }, page: { type: "integer", minimum: 1, maximum: 9 } }),
      requiring({ kind: { const: "end" } }),
    ],
  };
  const samples = samplesFor(
    toolOf(object({ target, pin: { type: "boolean" } }, { examples: [{ pin: "yes" }] })),
  );
  const named = (name) => samples.find((sample) => sample.name === name);

  it("labels a documented call by the validator, not by its author", () => {
    expect(samples[0]).toEqual({
      name: "Documented example 1",
      kind: "documented",
      arguments: { pin: "yes" },
      valid: false,
    });
  });

  it("has a sample for each branch, limit and near miss", () => {
    expect(named("Minimal")?.arguments).toEqual({});
    expect(named("Full")?.arguments).toEqual({ target: { kind: "page", page: 1 }, pin: true });
    expect(named('target as { kind: "end" }')).toMatchObject({ kind: "branch", valid: true });
    expect(named("target.page at its maximum")).toMatchObject({
      arguments: { target: { page: 9 } },
      valid: true,
    });
    expect(named("pin of the wrong type")).toMatchObject({ kind: "near-miss", valid: false });
  });

  it("gives valid samples with distinct names for any plain schema, the same each time", () => {
    const holds = (value) => {
      const tool = toolOf(requiring({ value }));
      const found = samplesFor(tool);
      expect(found.filter(({ kind, valid }) => valid !== (kind !== "near-miss"))).toEqual([]);
      expect(found[0]?.kind).toBe("minimal");
      expect(new Set(found.map(({ name }) => name)).size).toBe(found.length);
      expect(samplesFor(tool)).toEqual(found);
    };
    fc.assert(fc.property(satisfiableSchema, holds), { seed: 4, numRuns: 60 });
  });
});

it("lists every branch of a long union for a comparison, or says that it cannot", () => {
  const union = (length) => new Merger({ anyOf: Array.from({ length }, (_, i) => ({ const: i })) }).root;
  expect(everyVariantOf(union(1100))).toHaveLength(1100);
  const product = { allOf: Array.from({ length: 14 }, () => ({ anyOf: [{ minimum: 1 }, { maximum: 0 }] })) };
  expect(() => everyVariantOf(new Merger(product).root)).toThrow("multiply too far");
});
