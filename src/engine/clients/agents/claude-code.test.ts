import { describe, expect, test } from "vitest";
import { readCatalog } from "../../catalog/read.ts";
import { catalogText } from "../../catalog/write.ts";
import { analyze, simulate } from "../../run/library.ts";
import { catalogBlockers } from "../blockers.ts";
import { pass, routeOf } from "../testing/routes.ts";

const STRING = { type: "string" };
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const toolOf = (inputSchema, more = {}) => ({ name: "t", description: "Does it.", inputSchema, ...more });
const at = (version) => `claude-code@${version}`;
const view = (tool, client = "claude-code") =>
  pass(client, readCatalog(JSON.stringify({ tools: [tool] })).tools[0]).view;
const findings = async (tools, client = at("2.1.358")) =>
  (await analyze({ tools }, { clients: [client] })).findings.filter(({ step }) => step === "client");

const TUPLE = object({ v: { type: "array", items: [STRING] } });

test.each([
  ["a boolean property", toolOf(object({ v: true })), { "2.1.273": "server-lost", "2.1.274": undefined }],
  [
    "an array output",
    toolOf(object({}), { outputSchema: { type: "array" } }),
    { "2.1.273": "server-lost", "2.1.274": undefined },
  ],
  [
    "a null member",
    toolOf(object({}), { annotations: null }),
    { "2.1.348": "server-lost", "2.1.349": undefined },
  ],
  ["a typeless root", toolOf({}), { "2.1.348": "server-lost", "2.1.349": "tool-lost" }],
  [
    "a root union",
    toolOf(object({}, { anyOf: [object({})] })),
    { "2.1.327": "tool-lost", "2.1.328": undefined },
  ],
  [
    "a long name",
    toolOf(object({}), { name: "n".repeat(128) }),
    { "2.1.291": "request-refused", "2.1.292": "tool-lost" },
  ],
  ["a bad key", toolOf(object({ "a b": STRING })), { "2.1.299": "request-refused", "2.1.328": "tool-lost" }],
  [
    "an invalid schema",
    toolOf(TUPLE),
    { "2.1.299": "request-refused", "2.1.300": undefined, "2.1.328": "tool-lost" },
  ],
])("what %s costs depends on the version", (_, tool, harms) => {
  for (const [version, harm] of Object.entries(harms))
    expect(view(tool, at(version)).blockedBy?.harm, version).toBe(harm);
});

test("the API rejects a schema, and the client repeats the request without it", () => {
  const tool = toolOf({ ...TUPLE, $schema: "http://json-schema.org/draft-07/schema#" });
  expect(view(tool, at("2.1.233"))).toMatchObject({
    sent: { schema: tool.inputSchema },
    blockedBy: { stage: "anthropic-tools" },
  });
  expect(view(tool).schema).toEqual({ type: "object" });
  expect(view(tool).firings.at(-1)).toMatchObject({
    cause: "tuple",
    harm: "model-misled",
    pointer: "/properties/v",
  });
});

test("flattening names the groups in the description, and a finding names what vanishes", async () => {
  const kind = (name, more) => object({ kind: { const: name }, ...more }, { required: ["kind"] });
  const tool = toolOf({
    type: "object",
    oneOf: [kind("a"), kind("b")],
    allOf: [{ anyOf: [object({ deep: STRING })] }],
  });
  expect(view(tool)).toMatchObject({
    description: "Input constraint: Provide parameters for exactly one of: (kind).\n\nDoes it.",
    schema: { properties: { kind: { anyOf: [{ const: "a" }, { const: "b" }] } }, required: ["kind"] },
  });
  expect(await findings([tool])).toContainEqual(
    expect.objectContaining({ severity: "warning", message: expect.stringContaining("leaves out `deep`") }),
  );
});

test("of two tools with one name, the second is lost", () => {
  const tools = ["a.b", "a_b"].map((name) => toolOf(object({}), { name }));
  expect(catalogBlockers(routeOf("claude-code"), { tools }).map(({ tool }) => tool)).toEqual(["a_b"]);
});

test("Unicode breaks an enum value or a key, and is harmless in a description", async () => {
  const units = [..."abcdefghijklmnopqrstuvwxyz", "m²"];
  expect(await findings([toolOf(object({ unit: { ...STRING, enum: units } }))])).toMatchObject([
    { severity: "error", cause: "unicode-form", pointer: "/properties/unit", witness: { unit: "m²" } },
  ]);
  const keyed = object({ room: object({ "m²": STRING }, { required: ["m²"] }) });
  expect(await findings([toolOf(keyed)])).toMatchObject([{ severity: "error", cause: "unicode-form" }]);
  const described = toolOf(object({}), { description: "In m²…" });
  expect(view(described).description).toBe("In m2...");
  expect(await findings([described])).toEqual([]);
});

test.each([
  ["2.1.295", 2048, "17,952"],
  ["2.1.296", 4096, "15,904"],
  ["2.1.304", 16_384, "3,616"],
])("%s cuts a description at %i, and the finding says how much is lost", async (version, limit, lost) => {
  const tool = toolOf(object({}), { description: "d".repeat(20_000) });
  expect(view(tool, at(version)).description).toBe(`${"d".repeat(limit)}… [truncated]`);
  expect(await findings([tool], at(version))).toMatchObject([
    { severity: "warning", message: expect.stringContaining(lost) },
  ]);
});

test.each(["claude-code", "codex", "vscode"])(
  "%s hides tools for apps, so they break nothing",
  async (client) => {
    const broken = object({ rows: { type: "array" }, "a b": { type: "any" } });
    const tools = Array.from({ length: 130 }, (_, i) =>
      toolOf(broken, { name: `t${i}`, _meta: { ui: { visibility: ["app"] } } }),
    );
    expect(view(tools[0], client)).toMatchObject({
      sent: null,
      description: null,
      blockedBy: { harm: "none" },
    });
    expect(catalogBlockers(routeOf(client), readCatalog(JSON.stringify({ tools })))).toEqual([]);
    expect(
      (await findings(tools.slice(0, 1), client)).filter(({ severity }) => severity === "error"),
    ).toEqual([]);
  },
);

describe("results", () => {
  const text = (words) => [{ type: "text", text: words }];
  const follow = async (result, client = "claude-code", list = { tools: [toolOf(object({}))] }) =>
    (await simulate(list, { tool: "t", client, result })).result;

  test("the output schema is checked only where the list or the result shows MCP 2026-07-28", async () => {
    const tools = [toolOf(object({}), { outputSchema: object({ n: { type: "integer" } }) })];
    const result = { content: [], structuredContent: { n: "1" } };
    const unchecked = await follow(result, "claude-code", { tools });
    expect(unchecked).toMatchObject({ outcome: "delivered", message: expect.stringContaining("2026-07-28") });
    expect((await follow({ ...result, resultType: "complete" }, "claude-code", { tools })).outcome).toBe(
      "blocked",
    );
    // A link holds only some tools of a list, and must keep the revision.
    const linked = catalogText(readCatalog(JSON.stringify({ tools, resultType: "complete" })).tools);
    expect((await follow(result, "claude-code", JSON.parse(linked))).outcome).toBe("blocked");
  });

  test.each([
    ['{\n  "note": "caf\\u00e9\\nbar",\n  "n": 2.0\n}', "delivered"],
    ["café\nbar", "delivered"],
    ["The bar closes at ten.", "altered"],
  ])("the text %j beside `structuredContent` is %s", async (words, outcome) => {
    const result = { content: text(words), structuredContent: { note: "café\nbar", n: 2 } };
    for (const client of ["claude-code", "opencode"])
      expect((await follow(result, client)).outcome).toBe(outcome);
    expect((await follow(result, "claude-desktop")).outcome).toBe("delivered");
  });

  test.each(["claude-desktop", "ai-sdk-openai", "langchain-openai", "openai-agents"])(
    "%s loses an answer that is only in `structuredContent`",
    async (client) => {
      expect(await follow({ content: [], structuredContent: { n: 2 } }, client)).toMatchObject({
        outcome: "altered",
        advice: expect.stringContaining("text block"),
      });
    },
  );

  test("a large result is not delivered whole, unless its tool raises the limit", async () => {
    const result = { content: text("x".repeat(60_000)) };
    expect((await follow(result)).outcome).toBe("altered");
    const tools = [toolOf(object({}), { _meta: { "anthropic/maxResultSizeChars": 70_000 } })];
    expect((await follow(result, "claude-code", { tools })).outcome).toBe("delivered");
  });
});
