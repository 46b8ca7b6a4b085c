import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { withSites } from "../engine/hosts/observed/part-at.ts";
import { checkReport } from "../engine/report/check-report.ts";
import { analyze } from "../engine/run/library.ts";
import { catalogOfCode } from "./catalog.ts";
import { slotOfCode } from "./recognize.ts";
import { CONVERTER_STARTERS, SERVER_STARTERS, ZOD_STARTERS } from "./starters.ts";
import { loadPasted, pastedConverter } from "./testing/in-process.ts";

async function paste(code, { id = "own-server", zod = 4, sdk = 1 } = {}) {
  const loaded = await loadPasted({ id, code, zod, sdk });
  if (!loaded.ok) throw new Error(`${loaded.line}: ${loaded.message}`);
  const catalog = catalogOfCode(loaded);
  const converter = pastedConverter({ id, code, zod, sdk });
  return {
    ...loaded,
    catalog,
    tools: catalog.tools,
    names: catalog.tools.map(({ name }) => name),
    host: (index = 0) => converter.host(catalog.tools[index], { sdk, failsWholeList: true }),
    async problems() {
      const { findings } = await analyze(catalog, { converter, sdk });
      return withSites(findings, loaded.inside ?? []).filter(({ severity }) => severity !== "info");
    },
  };
}

const SDK_1 = 'import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";';
const SDK_2 = 'import { McpServer } from "@modelcontextprotocol/server";';
const NEW = 'new McpServer({ name: "s", version: "1" })';
const HANDLER = "() => { globalThis.handlerRan = true; }";
const TOOL = `registerTool("sow", { inputSchema: z.object({\n  labels: z\n    .object({})\n    .describe("Any."), // here\n}) }, ${HANDLER});`;

describe.each([3, 4])("with zod %i, a problem is found at its line in", (zod) => {
  test.each([
    [
      "a whole server",
      `#!/usr/bin/env node\n${SDK_1}\nimport { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";\nimport { z } from "zod";\ninterface A {\n}\nconst server: McpServer = ${NEW};\nserver.${TOOL}\nawait server.connect(new StdioServerTransport());`,
    ],
    ["a bare call", `server.${TOOL}`],
    ["a call with no server at all", TOOL],
    ["a call to an imported server", `import app from "../server.js";\napp.${TOOL}`],
    ["a call from a method", `this.mcp.${TOOL}`],
    ["a function that takes the server", `export function add(db: Db, s: McpServer) {\ns.${TOOL}\n}`],
    [
      "a function that takes it in an object",
      `export default async ({ db, server }: Context) => {\nserver.${TOOL}\n}`,
    ],
    [
      "helpers of one function",
      `function add(s) {\ns.${TOOL}\n}\nexport function addAll(server, options = {}) { add(server); }`,
    ],
    [
      "a route",
      `${SDK_1}\nimport express from "express";\nexpress().post("/", async (req, res) => {\nconst s = ${NEW};\ns.${TOOL}\n});`,
    ],
    [
      "a class",
      `${SDK_1}\nimport { McpAgent } from "agents/mcp";\nexport class A extends McpAgent {\nserver = ${NEW};\nasync init() {\nthis.server.${TOOL}\n}\n}`,
    ],
    [
      "CommonJS",
      `const { McpServer } = require("@modelcontextprotocol/sdk/server/mcp.js");\nconst { z } = require("zod");\nrequire("express")().listen(1);\nasync function main() {\nconst s = ${NEW};\ns.${TOOL}\n}\nif (require.main === module) main();`,
    ],
    [
      "a server that reads its package and its environment",
      `${SDK_1}\nimport { readFileSync } from "node:fs";\nimport { createRequire } from "node:module";\nconst require = createRequire(import.meta.url);\nconst { version } = JSON.parse(readFileSync(new URL("../package.json", import.meta.url), "utf8"));\nif (!process.env.KEY) throw new Error("Set KEY.");\nconst s = new McpServer({ name: require("./a.json").name, version });\ns.${TOOL}`,
    ],
  ])("%s", async (_what, code) => {
    expect(slotOfCode(code)).toBe("own-server");
    const pasted = await paste(code, { zod });
    expect(pasted.gaps).toEqual([]);
    expect(pasted.inside[0].parts[0].zod).toBe(zod);
    const line = code.split("\n").indexOf("  labels: z") + 1;
    expect(await pasted.problems()).toMatchObject([
      {
        rule: "zod/keys-stripped",
        position: { line, column: 3 },
        advice: expect.stringContaining(".catchall("),
      },
    ]);
    expect(globalThis.handlerRan).toBeUndefined();
  });
});

test("imports decide the SDK and zod, and the user's choice does otherwise", async () => {
  const versions = async (head, options) => {
    const [tool] = (await paste(`${head}\nconst s = ${NEW};\ns.${TOOL}`, options)).inside;
    return [tool.sdk, tool.parts[0].zod];
  };
  expect(await versions(`${SDK_2}\nimport * as z from "zod/v4";`, { zod: 3 })).toEqual([2, 4]);
  expect(await versions(`${SDK_1}\nimport { z } from "zod/v3";`, { sdk: 2 })).toEqual([1, 3]);
  expect(await versions("", { sdk: 2 })).toEqual([2, 4]);
});

describe.each([
  ["own-server", (shape) => `server.tool("t", ${shape}, ${HANDLER});`],
  ["own-zod", (shape) => `export const t = ${shape};`],
])("zod 3 is real in %s", (id, wrap) => {
  const call = async (shape, args, zod) => (await (await paste(wrap(shape), { id, zod })).host()).call(args);

  test("a date is published, where zod 4 fails the list", async () => {
    const shape = "{ at: z.coerce.date() }";
    expect((await call(shape, { at: "2020-01-01" }, 3)).accepted).toBe(true);
    await expect(call(shape, {}, 4)).rejects.toThrow(/tools\/list/);
  });

  test("a z.any() key may be missing", async () => {
    expect((await call("{ a: z.any() }", {}, 3)).accepted).toBe(true);
    expect((await call("{ a: z.any() }", {}, 4)).accepted).toBe(false);
  });

  test(".optional() hides a default", async () => {
    const shape = "{ n: z.number().default(3).optional() }";
    expect((await call(shape, {}, 3)).received).toEqual({});
    expect((await call(shape, {}, 4)).received).toEqual({ n: 3 });
  });
});

test("a converter runs with zod 3, and checks results", async () => {
  const schema = { type: "object", properties: { a: {} }, required: ["a"] };
  const converter = pastedConverter({ id: "own", code: "() => z.string()", zod: 3, sdk: 1 });
  const hosted = await converter.host({ name: "t", inputSchema: schema, outputSchema: schema }, {});
  expect(await hosted.call({ a: 1 })).toMatchObject({
    issues: [{ path: ["a"], message: "Expected string, received number" }],
  });
  expect((await hosted.answer({ content: [], structuredContent: { a: 1 } })).rejection).toMatch(/Output/);
});

test("a server validates results, and a tool that fails the list blocks the others' calls", async () => {
  const { answer } = await (await paste(SERVER_STARTERS[0].code)).host();
  expect((await answer({ content: [], structuredContent: { id: "a" } })).rejection).toBeNull();
  expect((await answer({ content: [], structuredContent: { id: 1 } })).rejection).toMatch(
    /Output validation/,
  );

  const broken = await paste(`server.tool("a", {}, f);\nserver.tool("b", {\n at: z.date() }, f);`);
  await expect(broken.host(0)).rejects.toThrow("`b` makes `tools/list` fail");
  expect(await broken.problems()).toMatchObject([{ rule: "zod/list-fails", position: { line: 3 } }]);
});

test("a key's line is not taken from a text that names it", async () => {
  const code = `const Open = z.object({});\nserver.registerTool("t", {\n  description: \`Takes\n  labels: any.\`, // labels: too\n  inputSchema: {\n    labels: Open,\n  },\n}, f);`;
  expect(await (await paste(code)).problems()).toMatchObject([{ position: { line: 6 } }]);
});

test("a server of SDK 2.x is found in the factory that a transport is given", async () => {
  const code = `${SDK_2}\nimport { serveStdio } from "@modelcontextprotocol/server/stdio";\nserveStdio(() => {\nconst s = ${NEW};\ns.${TOOL}\nreturn s;\n});`;
  expect((await paste(code)).inside).toMatchObject([{ name: "sow", sdk: 2 }]);
});

describe("a stub is never taken for a schema", () => {
  const withImport = (schema) =>
    `import { X } from "./x.js";\nserver.tool("sound", X, { a: z.string().describe(X) }, X);\nserver.registerTool("t", { description: X, inputSchema: ${schema} }, X);`;

  describe.each([3, 4])("in zod %i", (zod) => {
    test.each([
      "X",
      "X.shape",
      "{ ...X }",
      "{ description: X }",
      "z.object({ title: X.optional() })",
      "{ a: z.array(X) }",
      "{ a: z.enum(X) }",
      '{ a: z.enum([...X, "b"]) }',
      "{ a: z.nativeEnum(X) }",
      "{ a: z.number().max(X) }",
      "{ a: z.number().default(X) }",
      "{ a: z.string().regex(new RegExp(X)) }",
      "{ a: z.lazy(() => X) }",
      "z.object({}).extend(X)",
    ])("%s", async (schema) => {
      const { names, gaps } = await paste(withImport(schema), { zod });
      expect(names).toEqual(["sound"]);
      expect(gaps).toMatchObject([{ line: 3, message: expect.stringMatching(/`X` from `.\/x.js`/) }]);
    });
  });

  test("nor for a number, or a refinement's answer", async () => {
    expect((await paste(withImport("{ a: z.number().max(X * 2) }"))).names).toEqual(["sound"]);
    const { call } = await (await paste(withImport("{ a: z.string().refine((a) => X(a)) }"))).host(1);
    await expect(call({ a: "b" })).rejects.toThrow(/runs `X` from/);
  });

  test("tools that are registered elsewhere, or after an error, are reported as missing", async () => {
    const code = `import { addMore } from "./more.js";\nserver.${TOOL}\naddMore(server);\nnull.a;`;
    expect((await paste(code)).gaps).toEqual([
      { line: 7, message: expect.stringContaining("`addMore` from `./more.js`") },
      { line: 8, message: expect.stringContaining("stopped here") },
    ]);
    expect((await paste(`server.${TOOL}\nif (process.env.MORE) server.tool("more", f);`)).gaps).toEqual([
      { line: 6, tool: "(line 6)", message: expect.stringContaining("did not reach its registration") },
    ]);
    await expect(paste(`${SDK_1}\nconst s = ${NEW};`)).rejects.toThrow(/registers no tool/);
  });
});

test.each([
  ...SERVER_STARTERS.map(({ code }) => [code, "own-server"]),
  ...ZOD_STARTERS.map(({ code }) => [code, "own-zod"]),
  ...Object.values(CONVERTER_STARTERS).map((code) => [code, "own"]),
  ["{ a: z.string() }", "own-zod"],
  ["z.object({\n  a: z.string().refine((a) => { return a; }),\n})", "own-zod"],
  ["export default (schema) => z.string();", "own"],
  ['{"tools": [{"name": "a", "description": "Call server.registerTool(x) with z.string()"', undefined],
  ["tools:\n  - name: a\n    description: |\n      server.tool(a, z.string())\n  bad", undefined],
  ["Error: Tool a is already registered\n    at McpServer.registerTool (/a/mcp.js:1:2)", undefined],
])("text is classified (%#)", (text, slot) => {
  expect(slotOfCode(text)).toBe(slot);
});

describe("the SDK's own example", () => {
  const folder = "node_modules/@modelcontextprotocol/sdk/dist/esm/examples/server";
  const examples = readdirSync(folder)
    .filter((file) => file.endsWith(".js"))
    .map((file) => [file, readFileSync(`${folder}/${file}`, "utf8")])
    .filter(([, code]) => /\.(registerTool|tool)\(|ListToolsRequestSchema/.test(code));

  test("servers exist", () => expect(examples.length).toBeGreaterThan(10));

  test.each(examples)("%s gives every tool that it registers, and no false problem", async (_file, code) => {
    expect(slotOfCode(code)).toBe("own-server");
    const { names, tools, gaps, inside, problems } = await paste(code);
    const registered = Array.from(
      code.matchAll(/\.(?:registerTool(?:Task)?|tool)\('([^']+)'/g),
      ([, name]) => name,
    );
    expect(inside.map(({ name }) => name)).toEqual(registered);
    expect(names.length).toBeGreaterThanOrEqual(Math.max(registered.length, 1));
    expect(gaps).toEqual([]);
    // The SDK's own client rejects a plain call to a tool that must be run as a task.
    const tasks = tools.filter(({ extras }) => extras?.execution?.taskSupport === "required");
    // SDK 1.x labels every output schema draft-07, which Claude Desktop is reported to reject.
    const typed = tools.filter(({ outputSchema }) => outputSchema);
    expect(new Set((await problems()).map(({ tool, rule }) => `${tool} ${rule}`))).toEqual(
      new Set([
        ...tasks.map(({ name }) => `${name} mcp-sdk-1/task-required`),
        ...typed.map(({ name }) => `${name} claude-desktop/output-draft7`),
      ]),
    );
  });
});

test("the tools that a pasted server leaves out are counted in the headline", async () => {
  const incomplete = Array.from(
    { length: 11 },
    (_, n) => `server.registerTool("t${n}", { inputSchema: X }, f);`,
  );
  const own = 'server.registerTool("own", { description: "Ok.", inputSchema: { a: z.string() } }, f);';
  const { catalog } = await paste(['import { X, f } from "./x.js";', own, ...incomplete].join("\n"));
  const { findings } = await analyze(catalog);
  const { verdict, usability } = checkReport({ findings, clients: ["codex"], tools: catalog.tools });
  expect(verdict).toEqual({ state: "unchecked", text: "1 of 12 tools checked." });
  expect(usability).toMatchObject([{ level: "unknown" }]);
});

test("`zod-to-json-schema` is real and implies zod 3, and a schema that needs a stub is left out", async () => {
  const { tools, gaps } = await paste(`import { Server } from "@modelcontextprotocol/sdk/server/index.js";
    import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
    import { z } from "zod";
    import { zodToJsonSchema } from "zod-to-json-schema";
    import { Plant } from "./schemas.js";
    const server = new Server({ name: "s", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: [
      { name: "water", inputSchema: zodToJsonSchema(z.object({ litres: z.number() })) },
      { name: "sow", inputSchema: zodToJsonSchema(z.object({ plant: Plant })) },
      { name: "pull", inputSchema: { ...zodToJsonSchema(Plant) } },
    ] }));`);
  expect(tools).toMatchObject([
    { name: "water", inputSchema: { properties: { litres: { type: "number" } } } },
  ]);
  const needsPlant = expect.stringContaining("`Plant` from `./schemas.js`");
  expect(gaps).toMatchObject([
    { tool: "sow", message: needsPlant },
    { tool: "pull", message: needsPlant },
  ]);
});
