import { describe, expect, test } from "vitest";
import * as z from "zod";
import { faithful } from "../../hosts/converters/faithful.ts";
import { createValidator } from "../../schema/validator.ts";
import { toZod } from "../index.ts";
import { addedFindings } from "../testing/added-findings.ts";
import { splitKnownCosts } from "../testing/known-costs.ts";
import { publish } from "../testing/publish.ts";
import { runSource } from "../testing/run-source.ts";

const [string, number] = [{ type: "string" }, { type: "number" }];
const object = (properties, more) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  ...more,
});
const closed = (properties, more) => object(properties, { additionalProperties: false, ...more });
const list = (items) => ({ type: "array", items });
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const pair = {
  type: "array",
  prefixItems: [string, number],
  maxItems: 2,
  items: { anyOf: [string, number] },
};

const SOURCES = {
  "a $ref to an array": object(
    { a: ref("Tags"), b: object({ c: ref("Tags") }) },
    { $defs: { Tags: list(string) } },
  ),
  "a $ref to an object": object({ a: ref("A"), b: ref("A") }, { $defs: { A: object({ string }) } }),
  "a $ref to a property": object({ a: list(object({ any: {} })), b: { $ref: "#/properties/a/items" } }),
  "a union of arrays": object({ a: { oneOf: [list({ const: "a" }), list({ const: "b" })] } }),
  "a schema for strict mode": closed(
    { a: { anyOf: [closed({ string }), closed({ number })] }, b: ref("B") },
    { $defs: { B: closed({ string }) } },
  ),
  "a $ref to a string, for strict mode": closed({ a: ref("A") }, { $defs: { A: string } }),
  "a tuple as `fix` leaves it": object({ pair }),
  "a tuple with a rest": object({ a: { type: "array", prefixItems: [string], items: number } }),
  "a draft-07 tuple": object(
    { a: { type: "array", items: [number, number], maxItems: 2 } },
    { $schema: "http://json-schema.org/draft-07/schema#" },
  ),
  "a list of types, and a union of them": object({
    a: { type: ["array", "null"], items: string },
    b: { anyOf: [string, { type: "null" }] },
  }),
};

/** By source and SDK. Every other pair has none. */
const COSTS = {
  "a $ref to an array": { 1: [expect.stringContaining("`definitions`")] },
  "a $ref to a property": {
    1: [expect.stringContaining("beside a `$ref`")],
    2: [expect.stringContaining("beside a `$ref`")],
  },
};

describe.each(Object.entries(SOURCES))("%s", (name, inputSchema) => {
  const tool = { name: "tool", description: "A tool.", inputSchema };

  test.each([1, 2])("is no worse, but for its known costs, through SDK %i.x", async (sdk) => {
    const { published } = await faithful.host(tool, { sdk });
    expect(splitKnownCosts(await addedFindings(tool, published), tool, published)).toEqual({
      costs: COSTS[name]?.[sdk] ?? [],
      unexplained: [],
    });
  });

  test("is published alike by its generated source", async () => {
    const generated = runSource(await faithful.code(tool, {}));
    for (const target of ["draft-2020-12", "draft-7"]) {
      expect(publish(generated, target)).toEqual(publish(toZod(inputSchema), target));
    }
  });
});

test("the hint on a union of objects misleads only Mastra for OpenAI, which closes every object", async () => {
  const tool = { name: "t", inputSchema: object({ a: { oneOf: [object({ string }), object({ number })] } }) };
  const { published } = await faithful.host(tool, {});
  expect(await addedFindings(tool, published)).toEqual([
    "warning mastra/openai-maps-closed for mastra-openai: 0 to 1",
  ]);
});

test("the hint beside an `anyOf` is a known cost, and only where toZod wrote it", async () => {
  const tool = { name: "t", inputSchema: object({ a: { anyOf: [object({ string }), object({ number })] } }) };
  const { published } = await faithful.host(tool, {});
  const added = await addedFindings(tool, published);
  expect(splitKnownCosts(added, tool, published).costs).toEqual([expect.stringContaining("`anyOf`")]);
  expect(splitKnownCosts(added, published, published)).toEqual({ costs: [], unexplained: added });
});

test("a bare `type: array` beside a `$ref` would be found worse", async () => {
  const inputSchema = SOURCES["a $ref to an array"];
  const hinted = {
    ...inputSchema,
    properties: { ...inputSchema.properties, a: { type: "array", ...ref("Tags") } },
  };
  const added = await addedFindings({ name: "t", inputSchema }, { name: "t", inputSchema: hinted });
  expect(added.join()).toContain("openai/array-without-items");
});

test("a field keeps a tuple that draft-07 reads safely, and its `$ref` stays bare", () => {
  const { shape } = toZod(object({ pair, a: { ...ref("A"), title: "A" } }, { $defs: { A: string } }));
  expect(publish(z.object(shape).partial(), "draft-7").properties).toEqual({
    pair,
    a: { type: "string", title: "A", $ref: "#/definitions/A" },
  });
});

test("a `$ref` to a property keeps its meaning when that property is replaced", () => {
  const schema = toZod(object({ a: string, b: { $ref: "#/properties/a" } })).extend({ a: z.number() });
  expect(createValidator(publish(schema))({ a: 1, b: "x" }).valid).toBe(true);
});

test("as an output schema, it accepts all that a parse gives", () => {
  const source = object({ a: { oneOf: [object({ string }), object({ number })] }, pair }, { required: [] });
  const value = { a: { string: "x", more: 1 }, pair: ["x", 1], more: 1 };
  for (const target of ["draft-2020-12", "draft-7"]) {
    const schema = toZod(source);
    const validate = createValidator(z.toJSONSchema(schema, { io: "output", target }));
    expect([schema.parse(value), { a: {} }].map((result) => validate(result).valid)).toEqual([true, false]);
  }
});
