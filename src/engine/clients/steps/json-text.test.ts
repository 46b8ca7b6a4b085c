import { expect, test } from "vitest";
import { analyze } from "../../run/library.ts";
import { sendCall } from "../send.ts";
import { pass } from "../testing/routes.ts";

// The expected values are those of the real clients.

const [STRING, INTEGER, OBJECT] = [
  { type: "string" },
  { type: "integer" },
  { type: "object", properties: {} },
];
const REF = { $ref: "#/$defs/count" };
const CLIENTS = ["claude-code", "qwen-code", "cline"];
const REJECTED = undefined;
const toolWith = (v) => ({
  name: "t",
  inputSchema: { type: "object", properties: { v }, $defs: { count: INTEGER } },
});

test.each([
  [OBJECT, "{}", [{}, {}, {}]],
  [INTEGER, "8", [8, 8, "8"]],
  [INTEGER, "08", ["08", 8, "08"]],
  [REF, "8", [8, REJECTED, "8"]],
  [STRING, 8, [8, "8", 8]],
  [STRING, null, [null, REJECTED, null]],
  [{}, "12345", [12345, "12345", "12345"]],
  [{ anyOf: [STRING, OBJECT] }, "{}", [{}, "{}", {}]],
  [{ allOf: [OBJECT] }, "{}", ["{}", {}, {}]],
  [{ type: "array", items: OBJECT }, ["{}"], [["{}"], [{}], [{}]]],
])("for %j, %j reaches the server as %j", (schema, v, expected) => {
  const sent = CLIENTS.map((client) => sendCall(pass(client, toolWith(schema)), { v }).sent?.v);
  expect(sent).toEqual(expected);
});

test.each([
  ["qwen-code", "mcp__probe__name_with_dot_18ahcfb"],
  ["cline", "probe__name_with_dot_c7ca5743"],
])("%s ends a changed name in a hash", (client, expected) => {
  const tool = { ...toolWith(STRING), name: "name.with.dot" };
  expect(pass(client, tool, "probe").view.sentName).toBe(expected);
});

test.each([
  ["qwen-code/null-rejected", { ...STRING, default: null }, null, "warning"],
  ["qwen-code/ref-not-coerced", REF, "8", "info"],
  ["cline/string-parsed", { type: "array", items: { anyOf: [STRING, OBJECT] } }, ["{}"], "warning"],
])("%s has an example call", async (rule, schema, v, severity) => {
  const { findings } = await analyze({ tools: [toolWith(schema)] }, { clients: [rule.split("/")[0]] });
  expect(findings.filter(({ client }) => client)).toMatchObject([{ rule, severity, witness: { v } }]);
});
