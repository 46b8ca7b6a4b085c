import { describe, expect, test } from "vitest";
import * as z from "zod";
import { hostTool } from "../../hosts/servers/host.ts";
import { toZod } from "../index.ts";
import { publish, verdicts } from "../testing/publish.ts";

const YES = [true, true, true];
const NO = [false, false, false];
const closed = (properties) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
});
const listed = async (schema, sdk) =>
  (await hostTool({ name: "t", inputSchema: {} }, schema, sdk)).published.inputSchema;

test("a schema is published as it was written", () => {
  const properties = {
    n: { type: "integer", default: 3, examples: [1], "x-unit": "s", deprecated: true },
    either: { anyOf: [{ type: "string" }, { type: "null" }] },
  };
  const source = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    type: "object",
    title: "T",
    properties,
  };
  expect(publish(toZod(source))).toEqual(source);
  expect(publish(z.object(toZod(source).shape)).properties).toEqual(properties);
});

describe("type hints", () => {
  const source = {
    type: "object",
    properties: {
      ref: { $ref: "#/$defs/Node" },
      union: { oneOf: [{ $ref: "#/$defs/Node" }, { anyOf: [{ const: {} }] }] },
      all: { allOf: [{ type: ["string", "null"] }, { enum: ["a", 1] }] },
      mixed: { anyOf: [{ $ref: "#/$defs/Node" }, { const: 1.5 }] },
      open: { anyOf: [{ type: "string" }, {}] },
      any: true,
    },
    $defs: { Node: { type: "object", properties: { next: { $ref: "#/$defs/Node" } } } },
  };
  const typesIn = ({ properties }) => Object.values(properties).map(({ type }) => type);

  test.each([1, 2])("reach SDK %i.x, from the whole schema and from its shape", async (sdk) => {
    for (const input of [toZod(source), toZod(source).shape]) {
      const published = await listed(input, sdk);
      expect(typesIn(published)).toEqual(["object", "object", "string", undefined, undefined, undefined]);
      expect(published.properties.mixed.anyOf.map(({ type }) => type)).toEqual([undefined, "number"]);
      expect(published.properties.any).toEqual({});
    }
  });

  test("can be lists, or left out", () => {
    expect(publish(toZod(source, { typeHints: "arrays" })).properties.mixed.type).toEqual([
      "object",
      "number",
    ]);
    expect(typesIn(publish(toZod(source, { typeHints: "none" })))).toEqual(Array(6).fill(undefined));
  });
});

describe("older drafts", () => {
  test("draft-07 gets draft-07 keywords", () => {
    const source = {
      $schema: "https://json-schema.org/draft/2019-09/schema",
      items: [{ $ref: "#/$defs/S", minLength: 1 }, {}],
      additionalItems: false,
      dependentRequired: { a: ["b"] },
      $defs: { S: { type: "string" } },
    };
    expect(publish(toZod(source), "draft-7")).toEqual({
      $schema: "http://json-schema.org/draft-07/schema#",
      items: [{ minLength: 1, allOf: [{ $ref: "#/definitions/S" }] }, {}],
      additionalItems: false,
      dependencies: { a: ["b"] },
      definitions: { S: { type: "string" } },
    });
  });

  test("a schema that draft-07 cannot say declares 2020-12", async () => {
    const published = await listed(toZod({ type: "object", unevaluatedProperties: false }), 1);
    expect(published).toMatchObject({
      $schema: expect.stringContaining("2020-12"),
      unevaluatedProperties: false,
    });
  });

  test("draft-04 and OpenAPI 3.0 get their own keywords", () => {
    const schema = toZod({ type: ["number", "null"], exclusiveMinimum: 1, not: { const: 2 } });
    const common = { minimum: 1, exclusiveMinimum: true, not: { enum: [2] } };
    expect(z.toJSONSchema(schema, { target: "draft-4" })).toMatchObject({
      type: ["number", "null"],
      ...common,
    });
    expect(z.toJSONSchema(schema, { target: "openapi-3.0" })).toEqual({
      type: "number",
      nullable: true,
      ...common,
    });
  });
});

describe("roots", () => {
  const branches = [closed({ a: { type: "string" } }), closed({ b: { type: "number" } })];

  test.each([1, 2])("a union or a `$ref` is published as an object by SDK %i.x", async (sdk) => {
    expect(await listed(toZod({ oneOf: branches }), sdk)).toMatchObject({ type: "object", oneOf: branches });
    expect(await listed(toZod({ $ref: "#/$defs/A", $defs: { A: branches[0] } }), sdk)).toMatchObject(
      branches[0],
    );
    const typeless = { anyOf: [{ required: ["a"] }] };
    expect(await listed(toZod(typeless, { tool: true }), sdk)).toMatchObject({ type: "object", ...typeless });
  });

  describe("that leaves out its type", () => {
    const source = {
      anyOf: [{ properties: { a: { type: "string" } }, required: ["a"] }, { required: ["doc"] }],
    };

    test("still accepts other values, and is published whole by SDK 2.x", async () => {
      expect(verdicts(toZod(source), 5)).toEqual(YES);
      expect(await listed(toZod(source), 2)).toMatchObject({ type: "object", ...source });
    });

    test.each([1, 2])("becomes an object for SDK %i.x when its keys are changed", async (sdk) => {
      const extended = toZod(source).extend({ id: z.string() });
      expect(await listed(extended, sdk)).toMatchObject({ type: "object", required: ["id"], ...source });
      expect(verdicts(extended, { a: "x", id: "1" })).toEqual(YES);
      expect(verdicts(extended, { id: "1" })).toEqual(NO);
      expect(verdicts(toZod(source).omit({ doc: true }), {})).toEqual(YES);
    });

    test("has no keys to change if it accepts no object", () => {
      expect(() => toZod({ enum: [1] }).extend({})).toThrow("accepts no object");
    });
  });

  test("two results with the same definition names stand side by side in someone's object", () => {
    const tree = (type) =>
      toZod({ properties: { v: { $ref: "#/$defs/V" }, self: { $ref: "#" } }, $defs: { V: { type } } });
    const own = z.boolean().meta({ id: "V" });
    const schema = z.object({
      s: tree("string").describe("S"),
      n: tree("number").optional(),
      own: own.optional(),
    });
    expect(verdicts(schema, { s: { self: { v: "x" } }, n: { self: { v: 1 } }, own: true })).toEqual(YES);
    expect(verdicts(schema, { s: { self: { v: 1 } } })).toEqual(NO);
    expect(verdicts(schema, { s: {}, n: { v: "x" } })).toEqual(NO);
    expect(publish(schema).properties.s.description).toBe("S");
  });

  test("a check added to a converted schema is published", () => {
    const schema = (toZod({ type: "string", minLength: 1, format: "date" }) as z.ZodString).min(2).max(3);
    expect(["a", "ab", "abcd"].map((value) => verdicts(schema, value))).toEqual([NO, YES, NO]);
  });
});

describe("a change of keys", () => {
  const a = { $ref: "#/$defs/A" };
  const $defs = { A: { type: "string" }, Closed: closed({ a, b: {} }) };
  const open = { type: "object", properties: { a, b: {} }, required: ["a", "b"] };

  describe.each([
    ["a closed root", closed({ a, b: {} })],
    ["a root with more keywords", { ...open, maxProperties: 2, propertyNames: { maxLength: 1 } }],
    ["a root with patterns", { ...closed({ a, b: {} }), patternProperties: { "^x": {} } }],
    ["a root union", { oneOf: [{ $ref: "#/$defs/Closed" }, closed({ c: {} })] }],
    ["a root allOf", { allOf: [open], dependentRequired: { a: ["b"] } }],
    ["unevaluatedProperties", { allOf: [open], unevaluatedProperties: false }],
  ])("on %s", (_, root) => {
    const schema = toZod({ ...root, description: "D", $defs });

    test("extend", () => {
      const extended = schema.extend({ session_id: z.string().describe("S") });
      expect(verdicts(extended, { a: "x", b: 1, session_id: "s" })).toEqual(YES);
      expect(verdicts(extended, { a: "x", b: 1 })).toEqual(NO);
      expect(verdicts(extended, { a: 1, b: 1, session_id: "s" })).toEqual(NO);
      expect(publish(extended)).toMatchObject({
        description: "D",
        properties: { session_id: { description: "S" } },
      });
      expect(verdicts(schema, { a: "x", b: 1 })).toEqual(YES);
    });

    test("omit", () => {
      const smaller = schema.omit({ b: true });
      expect(verdicts(smaller, { a: "x" })).toEqual(YES);
      expect(verdicts(smaller, { a: 1 })).toEqual(NO);
      expect(JSON.stringify(publish(smaller))).not.toContain('"b"');
    });
  });

  test("leaves the schema that a recursive `$ref` means as it was", () => {
    const schema = toZod({
      type: "object",
      properties: { child: { $ref: "#" } },
      additionalProperties: false,
    });
    const extended = schema.extend({ session_id: z.string() });
    expect(verdicts(extended, { session_id: "s", child: { child: {} } })).toEqual(YES);
    expect(verdicts(extended, { session_id: "s", child: { session_id: "s" } })).toEqual(NO);
  });

  test("partial, pick and strict are followed too", () => {
    const schema = toZod({ ...open, $defs });
    expect(verdicts(schema.partial(), {})).toEqual(YES);
    expect(verdicts(schema.partial(), { a: 1 })).toEqual(NO);
    expect(verdicts(schema.pick({ b: true }).strict(), { b: 1 })).toEqual(YES);
    expect(verdicts(schema.pick({ b: true }).strict(), { a: "x", b: 1 })).toEqual(NO);
  });

  test.each([
    { minProperties: 1 },
    { maxProperties: 1 },
    { minProperties: 1, maxProperties: 1, if: { required: ["b"] }, else: { required: ["a"] } },
    { not: { minProperties: 2 } },
    { oneOf: [{ maxProperties: 1 }, { minProperties: 1 }] },
    { patternProperties: { "^[ak]": { type: "string" }, b: {} }, additionalProperties: false },
    { propertyNames: { const: "a" } },
    { anyOf: [{ const: { a: 1 } }, { enum: [{ b: 1 }, 7] }] },
  ])("%j ignores added keys, required or optional", (keywords) => {
    const source = toZod({ type: "object", ...keywords });
    for (const optional of [[], ["k.1"], ["k.1", "k2", "k3", "k4"]]) {
      const fields = Object.fromEntries(optional.map((key) => [key, z.number().optional()]));
      const extended = source.extend({ k: z.number(), ...fields });
      for (const value of [{}, { a: 1 }, { b: 1 }, { a: "x", b: 1 }]) {
        const expected = source.safeParse(value).success ? YES : NO;
        for (const present of [[], optional.slice(1, 3), optional]) {
          const added = Object.fromEntries(["k", ...present].map((key) => [key, 1]));
          expect(verdicts(extended, { ...value, ...added })).toEqual(expected);
        }
      }
    }
  });

  test("many optional keys beside a key count do not double the published size each", () => {
    const fields = Object.fromEntries(Array.from({ length: 20 }, (_, i) => [`k${i}`, z.number().optional()]));
    const published = z.toJSONSchema(toZod({ type: "object", minProperties: 1 }).extend(fields));
    expect(JSON.stringify(published).length).toBeLessThan(30_000);
  });

  test("an added key may be asynchronous", async () => {
    const schema = toZod({ type: "object", maxProperties: 0 }, { resilient: true });
    const extended = schema.extend({ id: z.number().refine(async (id) => id > 0) });
    expect(await extended.parseAsync({ id: "1" })).toEqual({ id: 1 });
    expect((await extended.safeParseAsync({ id: 0 })).success).toBe(false);
    expect((await extended.safeParseAsync({ id: 1, other: 1 })).success).toBe(false);
  });
});
