import { expect, test } from "vitest";
import { giveResult, sendCall } from "../../send.ts";
import { object, toolWith } from "../../testing/framework-cases.ts";
import { pass } from "../../testing/routes.ts";

const STRICT = "openai-agents-python-strict";
const text = { type: "string" };
const strictObject = { ...object({ a: text }), required: ["a"], additionalProperties: false };

test.each([
  ["inlines a `$ref` beside a keyword", { $ref: "#/$defs/A", title: "V" }, { ...text, title: "V" }, true],
  ["merges a lone `allOf`", { allOf: [object({ a: text })], default: null }, strictObject, true],
  [
    "keeps what it did before an obstacle",
    { oneOf: [object({ a: text }), true] },
    { oneOf: [strictObject, true] },
    false,
  ],
])("strict mode %s", (_, given, v, strict) => {
  const tool = toolWith(given);
  const published = structuredClone(tool);
  const { sent } = pass(STRICT, tool).view;
  expect([sent.schema.properties.v, sent.strict]).toEqual([v, strict]);
  expect(tool).toEqual(published);
});

test("only strict mode rejects a call without an optional argument", () => {
  const tool = toolWith(text, []);
  expect(sendCall(pass("openai-agents-python", tool), {}).sent).toEqual({});
  expect(sendCall(pass(STRICT, tool), {}).sent).toBeNull();
});

test.each([
  [{ ...text, nullable: true }, null, "mcp-sdk-python/result-mismatch"],
  [{ ...text, format: "date" }, "today", undefined],
])("its MCP client checks %j against %j", async (schema, v, rule) => {
  const routed = pass("openai-agents-python", { ...toolWith(text), outputSchema: object({ v: schema }) });
  const { rejectedBy } = await giveResult(routed, { content: [], structuredContent: { v } });
  expect(rejectedBy?.rule.id).toBe(rule);
});
