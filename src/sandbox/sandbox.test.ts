import { describe, expect, test } from "vitest";
import { StoppedError } from "../engine/errors.ts";
import { getConverter } from "../engine/hosts/converters/registry.ts";
import { isResultMessage, readConverterReply } from "./reply.ts";
import { CONVERTER_STARTERS, ZOD_STARTERS } from "./starters.ts";
import { loadPasted, pastedConverter } from "./testing/in-process.ts";

const toolWith = (properties, required = []) => ({
  name: "t",
  inputSchema: { type: "object", properties, required },
});
const host = (code, tool, id = "own", options = {}) =>
  pastedConverter({ id, code, zod: 4, sdk: options.sdk ?? 1 }).host(tool, options);
const load = (id, code) => loadPasted({ id, code, zod: 4, sdk: 1 });

describe("code works as people paste it", () => {
  test.each([
    'import { z } from "zod";\nexport default (schema: unknown): z.ZodType => z.string();',
    'import * as zod from "zod/v4";\nexport default function convert<T>(schema: T) { return zod.string() }',
    'import z from "zod";\nimport type { X } from "./x";\nexport function convert(schema: X) { return z.string() }',
    'const { z } = require("zod");\nmodule.exports = () => z.string();',
    "function convert(schema) { return schema.deep ? convert({}) : text() }\nfunction text() { return z.string() }",
    "const text = () => z.string();\n// Calls text.\nconst convert = (schema) => text();",
    "export const text = () => z.string();\nexport const convert = () => text();",
    "export function text() { return z.string() }\nexport function convert() { return text() }",
    "(schema: object) => z.string()",
    "// Nameless.\nfunction (schema) { return z.string() } // End.",
    "function convertTool(schema) { return { a: z.string().optional() } }",
  ])("a converter: %s", async (code) => {
    const { published } = await host(code, toolWith({ a: {} }));
    expect(published.inputSchema.properties).toEqual({ a: { type: "string" } });
  });

  test.each([
    ["z.object({ a: z.string() })", ["my_tool"]],
    ['import { z } from "zod"\n{ a: z.string(), b: z.string() }', ["my_tool"]],
    ["const part = z.string();\nz.object({ a: part });", ["my_tool"]],
    [
      "const part = z.string();\nconst whole = z.object({ a: part });\ntype W = z.infer<typeof whole>;",
      ["whole"],
    ],
    ["export const one = { a: z.string() };\nexport const two = z.object(one);", ["one", "two"]],
    ["export const part = z.string();\nexport const whole = z.object({ a: part });", ["whole"]],
  ])("a schema: %s", async (code, names) => {
    const { listed: tools } = await load("own-zod", code);
    expect(tools.map(({ name }) => name)).toEqual(names);
    for (const tool of tools) expect(tool.inputSchema.properties.a).toEqual({ type: "string" });
  });
});

describe("an error names its line", () => {
  test.each([
    ["const a = 1;\nconst b = ;", 2, /Unexpected token/],
    ["let a;\n\nlet a;\nlet b;", 3, /already been declared/],
    ['import { z } from "zod";\ninterface A {\n}\nz.nope();', 4, /^z\.nope is not a function/],
    ['\nimport fs from "node:fs";\nexport default () => fs;', 2, /Only `zod`.*`node:fs`/],
    ['throw "text"', null, /threw `text`/],
    ["const a = 1;", null, /needs a default export/],
  ])("%s", async (code, line, message) => {
    expect(await load("own", code)).toMatchObject({
      ok: false,
      line,
      message: expect.stringMatching(message),
    });
  });

  test("also when it is thrown while a tool is converted", async () => {
    const code = "export default (schema: any) => {\n  return schema.a.b;\n}";
    await expect(host(code, toolWith({ x: {} }))).rejects.toMatchObject({
      message: expect.stringMatching(/^Line 2: /),
      pointer: "/properties/x",
    });
  });
});

describe.each(Object.keys(CONVERTER_STARTERS))("the starter of %s", (id) => {
  const object = { type: "object" };
  const schemas = [
    ...["string", "integer", "number", "boolean", "array", "object", ["string", "null"]].map((type) => ({
      type,
    })),
    { enum: ["a", "b"], description: "d" },
    { enum: [], type: "string" },
    { oneOf: [object, object], description: "d" },
    { anyOf: [object, { type: "array" }] },
    { allOf: [object, true] },
    { $ref: "#/$defs/x" },
    true,
  ];
  test.each([1, 2])("publishes and validates like the built-in one, on SDK %i", async (sdk) => {
    for (const schema of schemas) {
      const tool = toolWith({ a: schema, b: schema }, ["a"]);
      const [own, builtIn] = [
        await host(CONVERTER_STARTERS[id], tool, "own", { sdk }),
        await getConverter(id).host(tool, { sdk }),
      ];
      expect(own.published).toEqual(builtIn.published);
      for (const a of ["a", 1.5, true, null, [1], { k: 1 }]) {
        expect(await own.call({ a, extra: 1 })).toEqual(await builtIn.call({ a, extra: 1 }));
      }
    }
  });
});

describe("the zod starters", () => {
  async function open(label, sdk = 1) {
    const { code } = ZOD_STARTERS.find((starter) => starter.label.includes(label));
    const { listed: tools } = await load("own-zod", code);
    return { tool: tools[0], ...(await host(code, tools[0], "own-zod", { sdk })) };
  }

  test("a healthy shape is published as it is meant", async () => {
    const { tool, published } = await open("healthy");
    expect({ ...published.inputSchema, $schema: "" }).toEqual({ ...tool.inputSchema, $schema: "" });
  });

  test("SDK 1.x publishes a root union as an empty object, and 2.x does not", async () => {
    const { tool, published } = await open("union");
    expect(tool.inputSchema.oneOf).toHaveLength(2);
    expect(published.inputSchema).toEqual({ type: "object", properties: {} });
    expect((await open("union", 2)).published.inputSchema.oneOf).toHaveLength(2);
  });

  test("z.unknown() has no type", async () => {
    expect(Object.keys((await open("unknown")).published.inputSchema.properties.changes)).toEqual([
      "description",
    ]);
  });

  test("z.custom() fails the list", async () => {
    await expect(open("custom")).rejects.toThrow(/tools\/list/);
  });

  test("keys of the example are stripped", async () => {
    const { tool, call } = await open("Stripped");
    expect(await call(tool.inputSchema.examples[0])).toEqual({
      accepted: true,
      received: { title: "Plan", fields: {} },
    });
  });
});

test.each([
  [{ kind: "host", checksResults: true }, /cannot read/],
  ["{", /cannot read/],
  ['{"kind":"host","checksResults":true,"schemas":{"inputSchema":[]}}', /cannot read/],
  ['{"kind":"call","verdict":{"accepted":true}}', /cannot read/],
  ['{"kind":"error","message":{},"pointer":""}', /cannot read/],
  [`{"kind":"host","schemas":{"inputSchema":{"a":${"[".repeat(5000)}${"]".repeat(5000)}}}}`, /levels deep/],
  [" ".repeat(8_000_001), /longer than/],
])("a malformed reply is no verdict (%#)", (text, message) => {
  expect(() => readConverterReply(text)).toThrow(StoppedError);
  expect(() => readConverterReply(text)).toThrow(message);
});

test("the sandbox may send nothing but results", () => {
  const messages = [{ kind: "result", id: 0 }, { kind: "request", id: 0, method: "convert" }, "hello", null];
  expect(messages.map(isResultMessage)).toEqual([true, false, false, false]);
});
