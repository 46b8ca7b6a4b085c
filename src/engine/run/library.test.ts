import { expect, it } from "vitest";
import * as z from "zod";
import { analyze, simulate } from "./library.ts";

const toolOf = (name, a = { type: "string" }) => ({
  name,
  inputSchema: { type: "object", properties: { a } },
});
const catalogOf = (tools, problems = []) => ({ format: "test", tools, problems });

it("adds the catalog's problems and duplicate names", async () => {
  const problem = {
    severity: "error",
    rule: "catalog/malformed-tool",
    message: "Left out.",
    position: { line: 3, column: 5 },
  };
  expect(await analyze(catalogOf([toolOf("a"), toolOf("a")], [problem]))).toMatchObject({
    version: 1,
    tools: 2,
    findings: [
      { rule: "catalog/malformed-tool", severity: "error", message: "Left out (line 3, column 5)." },
      { rule: "catalog/duplicate-name", severity: "error", tool: "a" },
    ],
  });
});

it("reports a limit on the whole request once", async () => {
  const inputSchema = { type: "object", properties: {}, additionalProperties: false };
  const tools = Array.from({ length: 21 }, (_, index) => ({ name: `tool${index}`, inputSchema }));
  const { findings } = await analyze(catalogOf(tools), { clients: ["anthropic-strict"] });
  expect(findings).toMatchObject([
    { rule: "anthropic-strict/complexity", tool: "", client: "anthropic-strict" },
  ]);
});

it("goes on after a converter that breaks in the middle of a call", async () => {
  const host = async (tool) => ({
    published: { ...tool },
    notes: [],
    call: () => Promise.reject(new Error("gone")),
  });
  const { findings } = await analyze(catalogOf([toolOf("a"), toolOf("b")]), {
    converter: { id: "own", host },
  });
  expect(findings.map(({ rule, tool }) => `${rule} ${tool}`)).toEqual([
    "analysis/stopped a",
    "analysis/stopped b",
  ]);
});

it.each([
  ["a schema", z.object({ a: z.string() })],
  ["a raw shape", { a: z.string() }],
  ["properties", { type: "object", properties: { a: z.string() } }],
])("says so when it is given %s of zod", async (_, inputSchema) => {
  const analysis = analyze(catalogOf([{ name: "a", inputSchema }]));
  await expect(analysis).rejects.toThrow(TypeError);
  await expect(analysis).rejects.toThrow(/`tools\[0\].inputSchema` is written in zod/);
});

it("checks a tool for the client that its format names, unless clients are chosen", async () => {
  const catalog = catalogOf([{ ...toolOf("a"), writtenFor: "openai-strict" }, toolOf("b")]);
  const strict = ({ findings }) =>
    new Set(findings.filter(({ client }) => client === "openai-strict").map(({ tool }) => tool));
  expect(strict(await analyze(catalog))).toEqual(new Set(["a"]));
  expect(strict(await analyze(catalog, { clients: ["codex"] }))).toEqual(new Set());
});

it("judges a tool that is changed between two runs as it is now", async () => {
  const tool = { name: "t", inputSchema: { type: "object", required: [] } };
  const isValid = async () => (await simulate({ tools: [tool] }, { tool: "t", args: {} })).intendedValid;
  expect(await isValid()).toBe(true);
  tool.inputSchema.required.push("a");
  expect(await isValid()).toBe(false);
});

it("names the zod and SDK mismatch only where every tool is listed as it leaves them", async () => {
  const $schema = "http://json-schema.org/draft-07/schema#";
  const emptied = { type: "object", properties: {}, additionalProperties: false, $schema };
  const rulesOf = async (...schemas) => {
    const tools = schemas.map((inputSchema, index) => ({ name: `t${index}`, inputSchema }));
    return (await analyze({ tools })).findings.map(({ rule }) => rule);
  };
  expect(await rulesOf(emptied, emptied)).toContain("catalog/no-parameters");
  expect(await rulesOf(emptied, { type: "object" })).not.toContain("catalog/no-parameters");
});
