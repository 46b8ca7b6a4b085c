import { describe, expect, test } from "vitest";
import * as z from "zod";
import { faithful } from "../../hosts/converters/faithful.ts";
import { createValidator } from "../../schema/validator.ts";
import { toZod } from "../index.ts";
import { addedFindings } from "../testing/added-findings.ts";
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

describe.each(Object.entries(SOURCES))("%s", (_, inputSchema) => {
  const tool = { name: "tool", description: "A tool.", inputSchema };

  test.each([1, 2])("is no worse for any client through SDK %i.x", async (sdk) => {
    const { published } = await faithful.host(tool, { sdk });
    expect(await addedFindings(tool, published)).toEqual([]);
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
  const { shape } = toZod(object({ pair, a: ref("A") }, { $defs: { A: string } }));
  expect(publish(z.object(shape).partial(), "draft-7").properties).toEqual({
    pair,
    a: { type: "string", $ref: "#/definitions/A" },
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
