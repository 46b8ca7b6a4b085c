import { expect, it } from "vitest";
import { analyzeTool } from "./analyze-tool.ts";
import { shrinkFinding } from "./shrink.ts";

const text = { type: "string", description: "Some words." };
const branch = (kind) => ({
  type: "object",
  properties: { kind: { const: kind }, note: text },
  required: ["kind"],
});
const toolOf = (properties, more = {}) => ({
  name: "edit",
  description: 'Edits a page. Example: {"action": "add", "count": "two"}',
  inputSchema: {
    type: "object",
    properties: { action: { enum: ["add", "cut"] }, ...properties },
    required: ["action"],
    ...more,
  },
});

async function shrunk(tool, rule, options = {}) {
  const finding = (await analyzeTool(tool, options)).findings.find((found) => found.rule === rule);
  return shrinkFinding(tool, finding, options);
}

it("removes everything else, and adds no problem to the source", async () => {
  const tool = toolOf({ note: text, target: { oneOf: ["a", "b", "c"].map(branch), description: "Where." } });
  const small = await shrunk(tool, "claude-code/typeless-stringified", {
    converter: "opaque",
    clients: ["claude-code@2.1.233"],
  });
  expect(small.tool.description).toBeUndefined();
  expect(Object.keys(small.tool.inputSchema.properties)).toEqual(["target"]);
  expect(small.tool.inputSchema.properties.target.oneOf).toHaveLength(2);
  expect(JSON.stringify(small.tool)).not.toMatch(/note|description/);
  expect(Object.keys(small.witness)).toEqual(["target"]);
  expect((await analyzeTool(small.tool, { clients: [] })).findings).toEqual([]);
});

it("keeps the definitions that lead to the finding", async () => {
  const $defs = {
    used: { type: "object", properties: { list: { type: "array" }, note: text } },
    unused: text,
  };
  const { tool } = await shrunk(
    toolOf({ a: { $ref: "#/$defs/used" } }, { $defs }),
    "openai/array-without-items",
  );
  expect(tool.inputSchema.$defs).toEqual({
    used: { type: "object", properties: { list: { type: "array" } } },
  });
});

it("keeps the documented call that a finding is about", async () => {
  const { tool, witness } = await shrunk(
    toolOf({ count: { type: "integer" }, note: text }),
    "source/documented-call-refused",
  );
  expect(witness).toEqual({ action: "add", count: "two" });
  expect(JSON.stringify(tool)).not.toMatch(/Edits|note/);
});

it("returns the whole tool when the finding cannot be reproduced", async () => {
  const tool = toolOf({ a: {} });
  const [finding] = (await analyzeTool(tool)).findings;
  expect((await shrinkFinding(tool, { ...finding, pointer: "/properties/b" })).tool).toBe(tool);
});
