import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { describe, expect, test } from "vitest";
import * as z from "zod";
import * as z3 from "zod/v3";
import { checkServer } from "../../run/library.ts";

const RULE = "zod/call-rejected";
const build = (zod) => new Function("z", "z3", `return ${zod}`)(z, z3);

async function registered(zod, clients = ["spec"]) {
  const server = new McpServer({ name: "test", version: "1" });
  server.registerTool("tool", { description: "Does it.", inputSchema: { value: build(zod) } }, () => {});
  return (await checkServer(server, { clients })).findings;
}

/** As the preload presents a low-level server. `edit` changes the converted schema. */
async function converted(zod, io, edit = () => {}, clients = ["spec"]) {
  const inputSchema = z.object({ value: build(zod) });
  const json = z.toJSONSchema(inputSchema, { io, unrepresentable: "any" });
  edit(json);
  const list = async () => ({ tools: [{ name: "tool", description: "Does it.", inputSchema: json }] });
  const server = {
    isAssumed: true,
    server: { _requestHandlers: new Map([["tools/list", list]]) },
    _registeredTools: { tool: { inputSchema, conversion: { publishesOutput: io === "output" } } },
  };
  return (await checkServer(server, { clients })).findings;
}

const errors = (findings) => findings.filter(({ severity }) => severity === "error");

test.each([
  "z.stringbool()",
  "z.stringbool().nullable().optional()",
  "z.array(z.stringbool())",
  "z.string().transform(Number).pipe(z.number())",
  "z.iso.datetime().transform((text) => new Date(text))",
  'z.string().transform((text) => text.split(",")).pipe(z.array(z.string()))',
])('%s is an error until it is converted with `io: "input"`, though it is described', async (zod) => {
  const described = `${zod}.describe("Expected a string")`;
  const findings = (await converted(described, "output")).filter(({ rule }) => rule.startsWith("zod/"));
  expect(findings).toMatchObject([
    { rule: RULE, severity: "error", outcome: "rejected", advice: expect.stringContaining('io: "input"') },
  ]);
  expect(errors(await converted(described, "input"))).toEqual([]);
});

test.each([
  ["z.string()", (json) => json, {}],
  ["z.string().refine(Boolean).transform(Number)", (json) => json, {}],
  ["z.object({ id: z.string() }).optional()", (json) => json.properties.value, { value: {} }],
])("a key of %s that only zod requires is an error", async (zod, parentIn, witness) => {
  const findings = await converted(zod, "input", (json) => delete parentIn(json).required);
  expect(errors(findings)).toMatchObject([
    { rule: RULE, witness, advice: expect.stringContaining("`required`") },
  ]);
});

test.each([
  ['z.iso.datetime().min(new Date("2020-01-01")).optional().describe("Too small")', RULE],
  ["z.file()", RULE],
  ['z.iso.datetime().min(new Date("2020-01-01")).refine(Boolean)', RULE],
  ["z3.date().nullable()", "zod/not-json"],
])("%s, which rejects every plain value, is an error", async (zod, rule) => {
  expect(errors(await registered(zod))).toMatchObject([{ rule, pointer: "/properties/value" }]);
});

describe("a sample that fails is no error", () => {
  const PHONE = '(text) => String(text).replace(/\\D/g, "")';
  const IN_BOTH = [
    "z.string().refine(() => false)",
    'z.string().superRefine((_, c) => c.addIssue({ code: "too_small", minimum: 1, message: "Short" }))',
    'z.object({ a: z.string().optional() }).superRefine((_, c) => c.addIssue({ code: "invalid_type", path: ["a"], message: "Needed" }))',
    "z.union([z.string().refine(() => false), z.number().refine(() => false)])",
    "z.record(z.string().refine(() => false), z.string())",
    `z.preprocess(${PHONE}, z.string().min(10))`,
    `z.string().transform(${PHONE}).pipe(z.string().min(10))`,
    `((a) => z.object({ a, b: a }))(z.object({ c: z.string().transform(${PHONE}).pipe(z.string().min(9)) }))`,
    "z.string().jwt()",
    "z.string().datetime({ precision: 3 })",
    "z.string().regex(/^(?=.*[A-Z])(?=.*\\d)(.)\\1.{8}$/)",
    "z.number().multipleOf(0.1).min(0.25)",
    "z.string().trim().min(3).catch('abc')",
  ];
  test.each([
    ...IN_BOTH,
    ...IN_BOTH.map((zod) => zod.replace(/\bz\./g, "z3.")),
    "z.stringbool()",
    "z.url({ protocol: /^ftp$/ })",
    'z3.coerce.date().max(new Date("2020-01-01"))',
  ])("in %s", async (zod) => {
    expect((await registered(zod)).filter(({ rule }) => rule === RULE)).toEqual([]);
  });

  test.each(IN_BOTH)('in %s without `io: "input"`', async (zod) => {
    expect((await converted(zod, "output")).filter(({ rule }) => rule === RULE)).toEqual([]);
  });
});

test.each([
  ['z.date().min(new Date("2020-01-01"))', "`.min()`"],
  ["z.bigint().positive()", "`.min()`"],
  ["z.coerce.date().default(() => new Date())", "`.default()`"],
])("the advice for %s moves what is chained to it, and has no edit", async (zod, chained) => {
  const [{ advice, zodEdit }] = errors(await registered(zod));
  expect([advice.split("Move")[1], zodEdit]).toEqual([expect.stringContaining(chained), undefined]);
  expect(errors(await registered(advice.split("`")[1]))).toEqual([]);
});

test("a value that is published as `{}` gets advice that zod can follow", async () => {
  const untyped = async (zod, io) =>
    (await converted(zod, io, undefined, ["claude-code"])).filter(({ cause }) => cause === "untyped");
  const [{ advice }] = await untyped("z.coerce.date()", "output");
  expect(advice).toContain('io: "input"');
  const advised = advice.split("`")[1];
  expect((await untyped(advised, "output"))[0].advice).toMatch(/^Pass `{ io: "input" }`/);
  expect(await untyped(advised, "input")).toEqual([]);
});

test("the `false` that zod publishes for a tuple gets the advice for the tuple", async () => {
  const findings = await converted("z.tuple([z.number(), z.number()])", "input", undefined, ["codex"]);
  expect(findings.find(({ cause }) => cause === "boolean-schema").advice).toContain("`z.array(…).length(2)`");
});
