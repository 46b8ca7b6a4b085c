import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { ToZodError } from "./error.ts";
import { toZod } from "./index.ts";
import { publish, verdicts } from "./testing/publish.ts";

const YES = [true, true, true];
const NO = [false, false, false];
const issuesOf = (schema, value, options) => toZod(schema, options).safeParse(value).error.issues;
const tagged = (kind, more) => ({
  type: "object",
  properties: { kind: { const: kind }, ...more },
  required: ["kind", ...Object.keys(more)],
});

describe("the traps of zod", () => {
  test.each([
    ["a large integer", { type: "integer" }, 2 ** 53, 0.5],
    ["a large multiple", { multipleOf: 2 }, 2 ** 53, 2 ** 53 - 1],
    ["a decimal multiple", { multipleOf: 0.1 }, 0.3, 0.35],
    ["an object constant", { const: { a: [1] } }, { a: [1] }, { a: [2] }],
    ["a required anything", { type: "object", properties: { a: {} }, required: ["a"] }, { a: null }, {}],
    ["code points", { maxLength: 1 }, "😀", "ab"],
    ["an offset", { type: "string", format: "date-time" }, "2031-03-04T09:15:00-05:00", 1],
    ["nullable", { type: "string", nullable: true }, null, 1],
    ["nullable with no type", { allOf: [{ type: "string" }], nullable: true }, "a", null],
    ["a boolean bound", { minimum: 0, exclusiveMinimum: true }, 1, 0],
    ["a short tuple", { prefixItems: [{}, {}], minItems: 1, items: false }, [1], []],
    [
      "allOf of strict objects",
      { allOf: ["a", "b"].map((key) => ({ properties: { [key]: {} }, additionalProperties: false })) },
      {},
      { a: 1, b: 1 },
    ],
  ])("%s", (_, schema, good, bad) => {
    expect(verdicts(toZod(schema), good)).toEqual(YES);
    expect(verdicts(toZod(schema), bad)).toEqual(NO);
  });

  test.each(["__proto__", "constructor", "toString", "a/b", "~"])("%s is an ordinary key", async (key) => {
    const object = (value) => Object.fromEntries([[key, value]]);
    const properties = object({ type: "number" });
    const declared = toZod({ type: "object", properties, required: [key], additionalProperties: false });
    const other = toZod({ type: "object", additionalProperties: { type: "number" } });
    for (const schema of [declared, other]) {
      expect(Object.entries(await schema.parseAsync(object(1)))).toEqual([[key, 1]]);
      expect(schema.safeParse(object("x")).error.issues.map(({ path }) => path)).toEqual([[key]]);
    }
    expect(declared.safeParse({}).success).toBe(false);
    expect(Object.keys(toZod({ type: "object", properties }).parse({}))).toEqual([]);
    expect(toZod({ type: "object", additionalProperties: false }).safeParse(object(1)).success).toBe(false);
    expect(Object.keys(publish(declared).properties)).toEqual([key]);
  });

  test("z.compile keeps the rules that it cannot see", () => {
    const schema = toZod({
      type: "object",
      properties: { a: { type: "array", uniqueItems: true }, b: { type: "string", not: { const: "x" } } },
      maxProperties: 1,
    });
    const compiled = z.compile?.(z.object({ schema })) ?? z.object({ schema });
    const accepted = [{ a: [1] }, { a: [1, 1] }, { b: "x" }, { b: 1 }, { a: [], b: "" }].map(
      (value) => compiled.safeParse({ schema: value }).success,
    );
    expect(accepted).toEqual([true, false, false, false, false]);
  });

  test("a later change to the source does not reach other conversions", () => {
    const source = () => ({ type: "object", properties: { a: { enum: ["kept", "too"] } } });
    const first = source();
    toZod(first);
    first.properties.a.enum.pop();
    expect(publish(toZod(source())).properties.a.enum).toEqual(["kept", "too"]);
  });
});

describe("real zod", () => {
  test("types are zod's own", () => {
    const { shape } = toZod({
      type: "object",
      properties: {
        tagged: { oneOf: [tagged("a", {}), tagged("b", {})] },
        mixed: { anyOf: [{ type: "string" }, { type: "number" }] },
        pair: { type: "array", prefixItems: [{}, {}] },
        name: { type: "string", minLength: 2, description: "A name." },
      },
      required: ["tagged", "mixed", "pair", "name"],
    });
    expect(shape.tagged).toBeInstanceOf(z.ZodDiscriminatedUnion);
    expect(shape.mixed).toBeInstanceOf(z.ZodUnion);
    expect(shape.pair).toBeInstanceOf(z.ZodTuple);
    expect([shape.name.minLength, shape.name.description]).toEqual([2, "A name."]);
  });

  test("issues have exact paths through refs, tags and allOf", () => {
    const schema = {
      properties: { list: { items: { allOf: [{ $ref: "#/$defs/Item" }] } } },
      $defs: { Item: { oneOf: [tagged("a", { n: { type: "integer" } }), tagged("b", {})] } },
    };
    expect(issuesOf(schema, { list: [{ kind: "b" }, { kind: "a", n: "1" }, { kind: "c" }] })).toMatchObject([
      { path: ["list", 1, "n"], code: "invalid_type" },
      { path: ["list", 2, "kind"], message: 'Matches no branch: expected `kind` to be "a" or "b"' },
    ]);
  });

  test("a failed union names the closest branch and why", () => {
    const range = { type: "object", properties: { start: { type: "number" } } };
    const schema = { anyOf: [{ type: "string" }, tagged("block", {}), tagged("text", { range })] };
    expect(issuesOf(schema, { kind: "text", range: { start: "0" } })[0].message).toBe(
      'Matches no branch of its `anyOf`; the closest is branch 3 (`kind: "text"`), which fails at `range.start`: expected number, received string',
    );
    expect(issuesOf(schema, 1)[0].message).toBe(
      "Matches no branch of its `anyOf`: expected string or object, received number",
    );
    expect(issuesOf({ oneOf: [{}, { type: "number" }] }, 1)[0].message).toMatch("branches 1 and 2");
  });
});

describe("references", () => {
  test.each([
    ["a property", { properties: { a: { type: "string" }, b: { $ref: "#/properties/a" } } }],
    ["an anchor", { properties: { b: { $ref: "#s" } }, $defs: { x: { $anchor: "s", type: "string" } } }],
    [
      "an escaped name",
      { properties: { b: { $ref: "#/$defs/a~1b%20" } }, $defs: { "a/b ": { type: "string" } } },
    ],
    [
      "an unknown keyword",
      { properties: { b: { $ref: "#/components/s" } }, components: { s: { type: "string" } } },
    ],
  ])("to %s", (_, schema) => {
    expect(verdicts(toZod(schema), { b: "x" })).toEqual(YES);
    expect(verdicts(toZod(schema), { b: 1 })).toEqual(NO);
  });

  test.each([
    ["2020-12", { $dynamicAnchor: "node" }, { $dynamicRef: "#node" }],
    ["2019-09", { $recursiveAnchor: true }, { $recursiveRef: "#" }],
  ])("a dynamic one takes the outermost anchor in %s", (dialect, anchor, ref) => {
    const tree = { $id: "tree", ...anchor, properties: { child: ref } };
    const schema = toZod(
      { ...anchor, $id: "https://example.com/named", $ref: "tree", required: ["name"], $defs: { tree } },
      { dialect },
    );
    expect(verdicts(schema, { name: 1, child: { name: 2 } })).toEqual(YES);
    expect(verdicts(schema, { name: 1, child: {} })).toEqual(NO);
  });

  test.each([
    "http://json-schema.org/draft-04/schema#",
    "http://json-schema.org/draft-07/schema",
    "https://json-schema.org/draft/2019-09/schema",
    "https://json-schema.org/draft/2020-12/schema",
  ])("to the meta-schema %s", ($ref) => {
    expect(verdicts(toZod({ $ref }), { items: { minLength: 1 } })).toEqual(YES);
    expect(verdicts(toZod({ $ref }), { items: { minLength: -1 } })).toEqual(NO);
  });

  const doubling = (level) => ({
    $ref: "#/$defs/d0",
    $defs: Object.fromEntries(
      Array.from({ length: 61 }, (_, i) => [
        `d${i}`,
        i < 60 ? level({ $ref: `#/$defs/d${i + 1}` }) : { type: "null" },
      ]),
    ),
  });

  test.each(["allOf", "anyOf"])("that double under %s at each level of the value stay cheap", (keyword) => {
    const schema = toZod(
      doubling((a) => ({ [keyword]: [{ properties: { a } }, { properties: { a: { ...a } } }] })),
    );
    const nest = (leaf) => Array.from({ length: 60 }).reduce((a) => ({ a }), leaf);
    expect(schema.safeParse(nest(null)).success).toBe(true);
    expect(schema.safeParse(nest(1)).error.message.length).toBeGreaterThan(0);
    expect(Object.keys(publish(schema).$defs)).toHaveLength(61);
  });

  test("that double on one value get a message", () => {
    expect(() => toZod(doubling((ref) => ({ allOf: [ref, ref] })))).toThrow(
      /`\/\$defs\/d\d+.*over 20000 subschemas/,
    );
  });
});

describe("broken sources", () => {
  test.each([
    [{ properties: { "a/b": { $ref: "#/$defs/Gone" } } }, "/properties/a~1b", "#/$defs/Gone"],
    [{ items: { $ref: "https://example.com/remote" } }, "/items", "not in this schema"],
    [{ not: { pattern: "(" } }, "/not", "not a regular expression"],
    [{ not: { patternProperties: { "[": {} } } }, "/not", "not a regular expression"],
    [{ anyOf: [{ type: "string" }, { $ref: "#" }] }, "/anyOf/1", "without reading any input"],
    [
      { items: { $ref: "#/$defs/a" }, $defs: { a: { $ref: "#/$defs/a" } } },
      "/$defs/a",
      "without reading any input",
    ],
  ])("%j fails at its pointer", (schema, pointer, words) => {
    expect(() => toZod(schema)).toThrow(ToZodError);
    expect(() => toZod(schema)).toThrow(
      expect.objectContaining({ pointer, message: expect.stringContaining(pointer) }),
    );
    expect(() => toZod(schema)).toThrow(words);
  });

  test("a source that is no schema, or holds itself, gets a message", () => {
    const circular = {};
    circular.items = circular;
    expect(() => toZod(circular)).toThrow("levels deep");
    expect(() => toZod(null)).toThrow("neither an object nor a boolean");
    expect(() => toZod({ type: "string" }, { tool: true })).toThrow("accepts no object");
  });

  test("200 levels convert, and 201 get a message", () => {
    const nest = (levels) =>
      Array.from({ length: levels }).reduce((a) => ({ properties: { a } }), { const: levels });
    expect(toZod(nest(200)).safeParse({ a: { a: 1 } }).success).toBe(true);
    expect(() => toZod(nest(201))).toThrow("over 200 levels deep");
  });

  test("each lenient reading and each use of the reference validator is reported at every location, every time", () => {
    const twice = { oneOf: [{ type: "string" }, { type: "string" }] };
    const properties = { a: twice, b: twice, c: { $ref: "#/gone" }, d: { unevaluatedItems: false } };
    for (const _ of [1, 2]) {
      const onWarning = vi.fn();
      const schema = toZod({ properties }, { oneOf: "any", danglingRefs: "any", onWarning });
      expect(onWarning.mock.calls.map(([{ kind, pointer }]) => `${kind} ${pointer}`)).toEqual([
        "one-of /properties/a",
        "one-of /properties/b",
        "dangling-ref /properties/c",
        "reference-validator /properties/d",
      ]);
      expect(verdicts(schema, { a: "x", c: [1] })).toEqual(YES);
      expect(verdicts(schema, { d: [1] })).toEqual(NO);
    }
    expect(toZod({ properties: { a: twice } }).safeParse({ a: "x" }).success).toBe(false);
  });
});

describe("options", () => {
  test("defaults are filled in only on request, and only where they are valid and the key is optional", () => {
    const schema = {
      type: "object",
      properties: {
        list: { $ref: "#/$defs/List" },
        invalid: { type: "string", default: null },
        needed: { default: 1 },
      },
      required: ["needed"],
      allOf: [{ properties: { more: { default: 2 } } }],
      $defs: { List: { type: "array", default: [] } },
    };
    expect(toZod(schema).parse({ needed: 0 })).toEqual({ needed: 0 });
    const filling = toZod(schema, { applyDefaults: true });
    filling.parse({ needed: 0 }).list.push(1);
    expect(filling.parse({ needed: 0 })).toEqual({ needed: 0, list: [], more: 2 });
    expect(filling.safeParse({}).success).toBe(false);
    expect(publish(filling)).toEqual(publish(toZod(schema)));
  });

  test.each([
    ["date-time", "2031-03-04t09:15:00-05:00", "2031-02-30T09:15:00Z"],
    ["time", "09:15:00Z", "09:15"],
    ["email", "a@example.com", "a"],
    ["ipv6", "::1", "1"],
    ["uri", "urn:a:b", "a b"],
    ["uuid", "00000000-0000-0000-0000-000000000000", "0"],
  ])("%s is asserted only on request", (format, good, bad) => {
    const asserting = toZod({ format }, { assertFormats: true });
    expect([good, bad, 1].map((value) => asserting.safeParse(value).success)).toEqual([true, false, true]);
    expect(toZod({ format }).safeParse(bad).success).toBe(true);
  });
});

test.each([{ dialect: "draft-7" }, { typeHints: false }, { danglingRefs: true }, { oneOf: "anyOf" }])(
  "the mistyped option %j is rejected",
  (options) => expect(() => toZod({}, options)).toThrow(`\`${Object.keys(options)[0]}\` cannot be`),
);
