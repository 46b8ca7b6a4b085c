import { expect, test } from "vitest";
import { analyze, simulate } from "../../run/library.ts";
import { pass } from "../testing/routes.ts";

const object = (properties, rest) => ({ type: "object", properties, ...rest });
const text = (rest) => ({ type: "string", ...rest });
const firingsOf = (client, v, rest, more) =>
  pass(client, { name: "t", description: "T.", inputSchema: object({ v }, rest), ...more })
    .view.firings.filter(({ harm }) => harm !== "none")
    .map(({ rule, cause = rule.cause }) => `${rule.id} ${cause}`);

// The cases that the rules' own examples do not cover.
test.each([
  ["moonshot", { $ref: "#/properties/w" }, {}, "moonshot/ref dangling-ref"],
  [
    "moonshot",
    object({ a: text(), b: { $ref: "#/properties/v/properties/a" } }),
    {},
    "moonshot/ref ref-into-properties",
  ],
  ["moonshot", text({ description: "x".repeat(120_000) }), {}, "moonshot/size large-schema"],
  ["xai", text({ enum: [] }), {}, "xai/rejected-shape unsatisfiable"],
  ["gemini", { type: "integer", enum: [1, 2] }, {}, "gemini/unknown-keyword non-string-enum"],
  ["openai", { type: ["array", "null"] }, {}, "openai/array-without-items array-without-items"],
])("%s objects to %j", (client, v, rest, expected) => {
  expect(firingsOf(client, v, rest)).toEqual([expected]);
});

test.each([
  ["xai", text(), { anyOf: [object({}, { required: ["v"] })] }],
  ["llama-cpp", object({ a: text({ maxLength: 1999 }), b: text({ pattern: "^\\\\d$" }) }), {}],
  ["openai", text({ pattern: "^[(?=]\\\\p{2}$" }), {}],
])("%s takes %j", (client, v, rest) => {
  expect(firingsOf(client, v, rest)).toEqual([]);
});

test("Bedrock rejects a prefixed name only once the server's name is known", () => {
  const tool = { name: "x".repeat(55), description: "T.", inputSchema: object({}) };
  expect(pass("bedrock", tool, "server").view).toMatchObject({
    blockedBy: null,
    firings: [{ harm: "request-refused" }],
  });
  expect(pass("bedrock", tool, "harbour").view.blockedBy.rule.id).toBe("bedrock/prefixed-name");
});

test("a limit of one endpoint warns its own route alone, and blocks no call", async () => {
  const tools = Array.from({ length: 129 }, (_, i) => ({ name: `t${i}`, inputSchema: object({}) }));
  const { findings } = await analyze({ tools }, { clients: ["openai", "codex"] });
  expect(findings).toMatchObject([{ rule: "openai/tool-count", client: "openai", severity: "warning" }]);
  expect((await simulate({ tools }, { tool: "t0", client: "openai", args: {} })).outcome).toBe("delivered");
});
