import { afterEach, expect, test } from "vitest";
import { useCli } from "../testing/build.ts";
import { expectCleanExit } from "../testing/clean-exit.ts";

const cli = useCli();
afterEach(() => expectCleanExit(cli.folder));

/** Checks a low-level server. Each tool's members are on a line of their own, after the lines of `shared`. */
async function check(tools: Record<string, string>, shared = "", client = "spec") {
  const source = `const { Server } = require("@modelcontextprotocol/sdk/server/index.js");
    const { StdioServerTransport } = require("@modelcontextprotocol/sdk/server/stdio.js");
    const { ListToolsRequestSchema } = require("@modelcontextprotocol/sdk/types.js");
    const { z } = require("zod"), z3 = require("zod/v3"), { zodToJsonSchema } = require("zod-to-json-schema");
    ${shared}
    const server = new Server({ name: "low", version: "1" }, { capabilities: { tools: {} } });
    server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: [
      ${Object.entries(tools)
        .map(([name, members]) => `{ name: "${name}", description: "Does it.", ${members} },`)
        .join("\n")}
    ] }));
    server.connect(new StdioServerTransport());`;
  const flags = ["--inside", "--client", client, "--format", "json"];
  const { stdout, stderr, code } = await cli.run([
    "check",
    ...flags,
    "--",
    "node",
    cli.write("low.cjs", source),
  ]);
  const errors = (stdout ? JSON.parse(stdout).findings : []).filter(({ severity }) => severity === "error");
  const lines = source.split("\n");
  const found = errors.map((each) => [each.tool, { ...each, line: lines[each.position.line - 1] }]);
  const ofZod = found.filter(([, { rule }]) => rule.startsWith("zod/"));
  // One error for each tool, that of a zod rule if it has one.
  return { code, stdout, stderr, all: errors, errors: Object.fromEntries([...found, ...ofZod]) };
}

const error = (rule, line, message, advice) => ({
  rule,
  line: expect.stringContaining(line),
  message: expect.stringContaining(message),
  advice: expect.stringContaining(advice),
});

const IO = '{ io: "input" }';
const SCHEMAS = `const Four = z.object({ path: z.string() }), Three = z3.object({ path: z3.string() });
  const Split = z.object({ tags: z.string().transform((text) => text.split(",")) });
  const Dated = z.object({ at: z.date() });`;

test("zod 4 through `zod-to-json-schema` is an error, however the empty result is dressed", async () => {
  const { errors, all } = await check(
    {
      bare: "inputSchema: zodToJsonSchema(Four)",
      spread: 'inputSchema: { ...early, type: "object", properties: {} }',
      rebuilt: 'inputSchema: { type: "object", properties: zodToJsonSchema(Four).properties }',
      none: 'inputSchema: { ...zodToJsonSchema(z.object({})), type: "object" }',
    },
    `${SCHEMAS}\nconst early = zodToJsonSchema(Four);`,
  );
  const emptied = (line) => error("zod/root-emptied", line, "converts only zod 3", IO);
  expect(errors).toMatchObject({
    bare: emptied('"bare"'),
    spread: emptied("const early"),
    rebuilt: emptied('"rebuilt"'),
  });
  // Adding the missing `type` would only hide the problem.
  expect(all.filter(({ advice }) => !advice.includes(IO))).toEqual([]);
  expect(errors.none).toBeUndefined();
});

test("each conversion that throws is found, at the property or the call to change", async () => {
  const { errors, stdout } = await check(
    {
      sound: "inputSchema: z.toJSONSchema(Four)",
      emptied: "inputSchema: zodToJsonSchema(Four)",
      dated: "inputSchema: z.toJSONSchema(Dated)",
      copied: `inputSchema: structuredClone(z.toJSONSchema(Dated, ${IO}))`,
      split: "inputSchema: z.toJSONSchema(Split)",
      method: "inputSchema: Split.toJSONSchema()",
      standard: 'inputSchema: Dated["~standard"].jsonSchema.input({ target: "draft-07" })',
      old: "inputSchema: z.toJSONSchema(Three)",
      shape: "inputSchema: z.toJSONSchema(Four.shape)",
      result: "inputSchema: z.toJSONSchema(Four), outputSchema: z.toJSONSchema(Dated)",
    },
    SCHEMAS,
  );
  const fails = (line, message, advice) => error("zod/list-fails", line, message, advice);
  expect(errors).toMatchObject({
    dated: fails("at: z.date()", "`at` has a `z.date()`", IO),
    copied: fails("at: z.date()", "`at` has a `z.date()`", "z.iso.datetime"),
    split: fails('"split"', "`tags` has a transform", IO),
    method: fails('"method"', "`tags` has a transform", IO),
    standard: fails("at: z.date()", "`at` has a `z.date()`", "z.iso.datetime"),
    old: fails('"old"', "converts only zod 4", "zodToJsonSchema"),
    shape: fails('"shape"', "cannot publish the input schema", "zod"),
    result: { ...fails("at: z.date()", "`z.date()`", "z.iso.datetime"), schema: "output" },
  });
  expect(errors.copied.advice + errors.standard.advice).not.toContain(IO);
  expect(errors.sound).toBeUndefined();
  expect(errors.emptied.rule).toBe("zod/root-emptied");
  expect(stdout).not.toContain("wiretype-conversion");
});

test("a conversion that fails in a framework is reported in the author's file", async () => {
  cli.write(
    "vendor/node_modules/frame.cjs",
    `exports.convert = (schema) => new Promise((resolve, reject) => setImmediate(() => {
      try { resolve(require("zod").toJSONSchema(schema)); } catch (error) { reject(error); }
    }));`,
  );
  const split = 'inputSchema: await require("./vendor/node_modules/frame.cjs").convert(Split)';
  expect((await check({ split }, SCHEMAS)).errors).toMatchObject({
    split: error("zod/list-fails", "const Split", "`tags` has a transform", "If a framework"),
  });
});

test("a root with no `properties` is followed to its zod", async () => {
  const union =
    'z3.discriminatedUnion("by", [Three.extend({ by: z3.literal("a") }), z3.object({ by: z3.literal("b") })])';
  const { errors, stderr } = await check(
    {
      union: `inputSchema: { ...zodToJsonSchema(${union}) }`,
      named: 'inputSchema: { ...zodToJsonSchema(Three, "named") }',
    },
    SCHEMAS,
  );
  expect(stderr).not.toContain("from outside");
  expect(errors.union.advice).toContain("Write one `z.object({ … })` in place of the union");
  expect(errors.named.advice).toContain("without the name");
});

test("the advice works, and a conversion whose error the server catches is no failure", async () => {
  const At = "z.iso.datetime({ offset: true }).transform((text) => new Date(text))";
  const tools = {
    four: `inputSchema: z.toJSONSchema(Four, ${IO})`,
    dated: `inputSchema: z.toJSONSchema(z.object({ at: ${At} }), ${IO})`,
    split: `inputSchema: Split.toJSONSchema(${IO})`,
    three: "inputSchema: zodToJsonSchema(Three)",
    caught:
      'inputSchema: (() => { try { return z.toJSONSchema(Dated); } catch { return { type: "object" }; } })()',
  };
  const { code, errors } = await check(tools, SCHEMAS);
  expect([code, errors]).toEqual([0, {}]);
});

/** What fastmcp does to a converted input schema. */
const CLOSE = `const close = (schema) => schema.type !== "object" ? schema : { ...schema, additionalProperties: false,
      properties: schema.properties && Object.fromEntries(Object.entries(schema.properties).map(([key, each]) => [key, close(each)])) };`;

test("a server that closes each object is followed, and its maps are errors with advice that works", async () => {
  const closed = (shape) => `inputSchema: close(z.toJSONSchema(z.object(${shape}), ${IO}))`;
  const { errors, stderr } = await check(
    {
      record: closed("{ labels: z.record(z.string(), z.string()) }"),
      loose: closed("{ labels: z.looseObject({}) }"),
      empty: closed("{ labels: z.object({}) }"),
      strict: closed("{ labels: z.strictObject({}) }"),
      pairs: closed("{ labels: z.array(z.object({ key: z.string(), value: z.string() })) }"),
    },
    CLOSE,
  );
  expect(stderr).not.toContain("from outside");
  expect(Object.keys(errors)).toEqual(["record", "loose", "empty"]);
  expect(errors).toMatchObject({
    record: error("zod/map-closed", '"record"', "it allows no key", "z.array("),
    loose: error("zod/map-closed", '"loose"', "it allows no key", "z.array("),
    empty: error("zod/keys-stripped", '"empty"', "strips every key", "z.array("),
  });
});

test("an output schema is followed to its own lines", async () => {
  const members = (output) => `inputSchema: z.toJSONSchema(Four), outputSchema: ${output}`;
  const { errors, stdout } = await check(
    {
      list: members("z.toJSONSchema(Rows)"),
      closed: members("z.toJSONSchema(Bag)"),
      open: members(`z.toJSONSchema(Bag, ${IO})`),
    },
    `${SCHEMAS}\nconst Rows = z.array(Four);\nconst Bag = z.object({ all: z.object({}) });`,
    "mcp-sdk-1",
  );
  expect(errors.list.line).toContain("const Rows");
  expect((await cli.run(["check", "--inside", "--", "node", "low.cjs"])).stdout).toContain(
    "results did not run",
  );
  const stripped = JSON.parse(stdout).findings.filter(({ rule }) => rule === "zod/keys-stripped");
  expect(stripped).toMatchObject([{ tool: "closed", position: { line: errors.list.position.line + 1 } }]);
});

test("a call to a tool that is not followed makes no claim about zod", async () => {
  const inputSchema = 'inputSchema: { type: "object", properties: { id: { type: "string" } } }';
  await check({ sound: "inputSchema: z.toJSONSchema(Four)", written: inputSchema }, SCHEMAS);
  for (const id of ["a", 1]) {
    const flags = ["--inside", "--tool", "written", "--args", JSON.stringify({ id })];
    const { stdout } = await cli.run(["simulate", ...flags, "--", "node", "low.cjs"]);
    expect(stdout).toContain("published schema");
    expect(stdout).not.toContain("zod");
  }
});

test.each([
  ["close(zodToJsonSchema(z3.object({ labels: z3.object({}) })))", "it allows no key"],
  [`copy(z.toJSONSchema(z.object({ labels: z.object({}) }), ${IO}))`, "can no longer be seen"],
])("`fix --write` keeps no edit in %s", async (schema, reason) => {
  const copy =
    "const copy = (json) => json.properties.labels.additionalProperties ? structuredClone(json) : json;";
  await check(
    { tag: `inputSchema: ${schema}`, sound: "inputSchema: z.toJSONSchema(Four)" },
    SCHEMAS + CLOSE + copy,
  );
  const { code, stderr } = await cli.run(["fix", "--inside", "--write", "--", "node", "low.cjs"]);
  expect(stderr).toContain(reason);
  expect([code, stderr]).toEqual([2, expect.stringContaining("`low.cjs` is as it was")]);
});
