import { expect, it } from "vitest";
import { analyze } from "./analyze.ts";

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
