import { expect, test } from "vitest";
import { analyze, simulate } from "../../run/library.ts";
import { pass } from "../fixtures/routes.ts";

const object = (properties, rest) => ({ type: "object", properties, ...rest });
const text = (rest) => ({ type: "string", ...rest });
const told = (client, v, rest, more) =>
  pass(client, { name: "t", description: "T.", inputSchema: object({ v }, rest), ...more })
    .view.firings.filter(({ impact }) => impact !== "none")
    .map(({ rule, cause = rule.cause }) => `${rule.id} ${cause}`);
const closed = { additionalProperties: false, required: ["v"] };
const $defs = { T: text({ description: "A name." }) };

test.each([
  ["moonshot", { $ref: "#/properties/w" }, {}, "moonshot/ref dangling-ref"],
  [
    "moonshot",
    object({ a: text(), b: { $ref: "#/properties/v/properties/a" } }),
    {},
    "moonshot/ref ref-into-properties",
  ],
  [
    "moonshot",
    { $ref: "#/$defs/T", description: "Who." },
    { $defs },
    "moonshot/ref-siblings keyword-beside-ref",
  ],
  ["moonshot", { type: "array", items: [text()] }, {}, "moonshot/tuple tuple"],
  ["moonshot", text({ description: "x".repeat(120_000) }), {}, "moonshot/size large-schema"],
  ["xai", text(), { anyOf: [{ required: ["v"] }] }, "xai/root-union root-union"],
  ["xai", true, {}, "xai/boolean-schema boolean-schema"],
  ["xai", text({ enum: [] }), {}, "xai/rejected-shape unsatisfiable"],
  ["xai", { type: "object" }, {}, "xai/closed-by-default bare-object"],
  ["llama-cpp", { type: "array", items: text(), maxItems: 2000 }, {}, "llama-cpp/large-bound large-bound"],
  ["llama-cpp", text({ pattern: "^\\d+$" }), {}, "llama-cpp/pattern-syntax advanced-pattern"],
  ["gemini", { type: "integer", enum: [1, 2] }, {}, "gemini/unknown-keyword non-string-enum"],
  ["gemini", text({ enum: ["a", ""] }), {}, "gemini/empty-enum-value empty-enum-value"],
  ["openai", { type: ["array", "null"] }, {}, "openai/array-without-items array-without-items"],
  ["openai-strict", text({ format: "uri" }), closed, "openai-strict/format unknown-format"],
  [
    "openai-strict",
    { $ref: "#/$defs/T", title: "Who" },
    { ...closed, $defs },
    "openai-strict/ref-siblings keyword-beside-ref",
  ],
])("%s objects to %j", (client, v, rest, expected) => {
  expect(told(client, v, rest)).toEqual([expected]);
});

test.each([
  ["moonshot", { $ref: "#/$defs/T" }, { $defs }],
  ["xai", text(), { anyOf: [object({}, { required: ["v"] })] }],
  ["xai", { type: "object", additionalProperties: true }, {}],
  ["llama-cpp", object({ a: text({ maxLength: 1999 }), b: text({ pattern: "^\\\\d$" }) }), {}],
  ["openai", text({ pattern: "^[(?=]\\\\p{2}$" }), {}],
  ["openai-strict", text({ format: "uuid" }), closed],
  ["bedrock", text(), {}],
])("%s takes %j", (client, v, rest) => {
  expect(told(client, v, rest)).toEqual([]);
});

test("Bedrock rejects a prefixed name only once the server's name is known", () => {
  const tool = { name: "x".repeat(55), description: "T.", inputSchema: object({}) };
  expect(pass("bedrock", tool, "server").view).toMatchObject({
    blockedBy: null,
    firings: [{ impact: "breaking" }],
  });
  expect(pass("bedrock", tool, "harbour").view.blockedBy.rule.id).toBe("bedrock/prefixed-name");
});

test("a limit of one endpoint warns its own route alone, and blocks no call", async () => {
  const tools = Array.from({ length: 129 }, (_, i) => ({ name: `t${i}`, inputSchema: object({}) }));
  const { findings } = await analyze({ tools }, { clients: ["openai", "codex"] });
  expect(findings).toMatchObject([{ rule: "openai/tool-count", client: "openai", severity: "warning" }]);
  expect((await simulate({ tools }, { tool: "t0", client: "openai", args: {} })).outcome).toBe("delivered");
});
