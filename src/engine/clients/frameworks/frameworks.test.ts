// The expected schemas and calls are what the real packages gave for these inputs.
import { describe, expect, test } from "vitest";
import { analyze } from "../../run/library.ts";
import { catalogBlockers } from "../blockers.ts";
import { DEFAULT_CLIENTS } from "../ids.ts";
import { FRAMEWORK_ROUTES } from "../routes.ts";
import { giveResult, sendCall } from "../send.ts";
import { CALLS, object, SCHEMAS, toolWith } from "../testing/framework-cases.ts";
import { pass, routeOf } from "../testing/routes.ts";

const text = { type: "string" };

function analysis(client, inputSchema) {
  const catalog = { format: "test", problems: [], tools: [{ name: "t", inputSchema }] };
  return analyze(catalog, { converter: "none", clients: [client] });
}

async function findings(client, inputSchema) {
  return (await analysis(client, inputSchema)).findings.filter((finding) => finding.client === client);
}

test("no framework is checked unless it is asked for", () => {
  expect(DEFAULT_CLIENTS.filter((id) => id in FRAMEWORK_ROUTES)).toEqual([]);
});

test.each(SCHEMAS)("%s %s", (client, _, given, sent) => {
  expect(pass(client, toolWith(given)).view.sent.schema.properties.v).toEqual(sent);
});

test.each(CALLS)("%s %s", (client, _, given, args, received) => {
  expect(sendCall(pass(client, toolWith(given, [])), args).sent).toEqual(received);
});

test.each(["langchain-openai", "mastra-anthropic"])(
  "%s: a call that the Ajv model skips is unknown",
  (client) => {
    const certaintyFor = (schema) => {
      const { steps, view } = pass(client, toolWith(schema));
      // The provider's docs do not cover these schemas either.
      return sendCall({ steps: steps.slice(0, -1), view }, { v: [] }).certainty;
    };
    const list = { type: "array", items: text, anyOf: [{ maxItems: 1 }, { minItems: 3 }] };
    expect(certaintyFor(list)).toBe("observed");
    expect(certaintyFor({ ...list, unevaluatedItems: false })).toBe("unknown");
  },
);

describe("names", () => {
  test.each([
    ["ai-sdk-google", "s", "a.b", "a.b"],
    ["langchain-openai", "s", "a.b", "s_a.b"],
    ["mastra-google", "1s", "a.b-c", "_1s_a_b-c"],
    ["mastra-openai", "s", "x".repeat(70), `s_${"x".repeat(61)}`],
    ["openai-agents", "s", "a.b-c", "a_b_c"],
  ])("%s, with the server %s, rewrites %s", (client, server, name, sent) => {
    expect(pass(client, { name, inputSchema: object({}) }, server).view.sent.name).toBe(sent);
  });

  test.each([
    ["openai-agents", ["request-refused"]],
    ["mastra-anthropic", ["request-refused"]],
    ["langchain-anthropic", []],
  ])("%s, given `a.b` and `a_b`", (client, effects) => {
    const tools = ["a.b", "a_b"].map((name) => ({ name, inputSchema: object({}) }));
    expect(catalogBlockers(routeOf(client), { tools }).map(({ firing }) => firing.harm)).toEqual(effects);
  });
});

describe("findings", () => {
  const inV = (schema, more = {}) => ({ ...object({ v: schema }), ...more });
  const V = "/properties/v";

  test.each([
    ["langchain-anthropic", "langchain/anthropic-root-combinator", "error", "", inV(text, { anyOf: [{}] })],
    ["langchain-google", "langchain/google-empty-enum-value", "error", V, inV({ ...text, enum: [""] })],
    [
      "langchain-google",
      "langchain/google-property-deleted",
      "warning",
      `${V}/properties/strict`,
      inV(object({ strict: text })),
    ],
    ["langchain-openai", "langchain/uncompilable", "error", V, inV({ ...text, pattern: "\\_" })],
    ["langchain-openai", "langchain/nullable-ignored", "error", V, inV({ ...text, nullable: true })],
    ["ai-sdk-openai", "ai-sdk/openai-key-type", "error", V, inV({ type: "object", propertyNames: true })],
    ["mastra-google", "mastra/invalid-schema-skipped", "error", V, inV({ ...text, required: true })],
    ["mastra-anthropic", "mastra/anthropic-array-without-items", "error", V, inV({ type: "array" })],
    ["mastra-anthropic", "mastra/all-of-merged", "warning", V, inV({ allOf: [text] })],
    [
      "mastra-openai",
      "mastra/openai-maps-closed",
      "warning",
      V,
      inV({ type: "object", additionalProperties: text }),
    ],
    [
      "mastra-openai",
      "mastra/openai-null-dropped",
      "warning",
      V,
      inV({ type: ["string", "null"], description: "Pass null to clear it." }),
    ],
    [
      "mastra-openai",
      "mastra/openai-date",
      "error",
      V,
      inV({ anyOf: [text, { type: "null" }], format: "date" }),
    ],
    [
      "mastra-openai",
      "openai/array-without-items",
      "error",
      `${V}/properties/a`,
      inV(object({ a: { type: "array" } })),
    ],
    [
      "mastra-google",
      "mastra/google-refs-inlined",
      "info",
      "/$defs/A/properties/next",
      inV({ $ref: "#/$defs/A" }, { $defs: { A: object({ next: { $ref: "#/$defs/A" } }) } }),
    ],
    ["openai-agents-strict", "openai-agents/strict", "info", V, inV({ oneOf: [text, { type: "number" }] })],
  ])("%s: %s is of severity %s, at %j", async (client, rule, severity, pointer, schema) => {
    expect(await findings(client, schema)).toContainEqual(
      expect.objectContaining({ rule, severity, pointer }),
    );
  });

  test("a `$ref` that Mastra breaks is not blamed on a missing definition", async () => {
    const schema = object({ a: object({ b: text }), c: { $ref: "#/properties/a/properties/b" } });
    const { causes } = await analysis("mastra-openai", schema);
    expect(causes.map(({ id }) => id)).toEqual(["ref-into-properties"]);
  });

  test("a map in a definition that nothing uses misleads nobody", async () => {
    expect(await findings("mastra-openai", inV(text, { $defs: { A: { type: "object" } } }))).toEqual([]);
  });

  test.each(Object.keys(FRAMEWORK_ROUTES))("%s has nothing to say of an ordinary tool", async (client) => {
    const when = { ...text, format: "date-time" };
    const tags = { type: "array", items: { ...text, enum: ["a", "b"] }, maxItems: 3 };
    const schema = { ...object({ when, tags, limit: { type: "integer", minimum: 1 } }), required: ["when"] };
    expect(await findings(client, schema)).toEqual([]);
  });
});

test("only a tool that the Agents SDK could make strict is sent as strict", () => {
  const isStrict = (schema) => pass("openai-agents-strict", toolWith(schema)).view.sent.strict;
  expect([text, { type: "object" }].map(isStrict)).toEqual([true, false]);
});

test("Mastra keeps a tool for apps from the model, and that is no finding", async () => {
  const tool = { name: "t", inputSchema: object({}), extras: { _meta: { ui: { visibility: ["app"] } } } };
  expect(pass("mastra-openai", tool).view.sent).toBeNull();
  const catalog = { format: "test", problems: [], tools: [tool] };
  expect((await analyze(catalog, { converter: "none", clients: ["mastra-openai"] })).findings).toEqual([]);
});

test("definitions that all refer to each other do not hang Mastra's inlining", () => {
  const names = [..."abcdefghijklmn"];
  const each = (value) => Object.fromEntries(names.map((name) => [name, value(name)]));
  const links = () => object(each((name) => ({ $ref: `#/$defs/${name}` })));
  const { blockedBy } = pass("mastra-google", {
    name: "t",
    inputSchema: { ...links(), $defs: each(links) },
  }).view;
  expect(blockedBy.cause).toBe("ref-explosion");
});

describe("results", () => {
  const block = { type: "text", text: "one" };
  const both = { content: [block], structuredContent: { n: 1 } };
  const typed = {
    ...toolWith(text),
    outputSchema: { ...object({ n: { type: "integer" } }), required: ["n"] },
  };

  test.each([
    ["ai-sdk-openai", typed, both, [block]],
    ["ai-sdk-openai", typed, { structuredContent: { n: 1 } }, [{ type: "text", text: '{"n":1}' }]],
    ["ai-sdk-google", typed, { ...both, content: [] }, null],
    ["langchain-openai", typed, both, "one"],
    ["mastra-openai", typed, both, "one"],
    ["mastra-openai", toolWith(text), both, { n: 1 }],
    ["mastra-google", typed, { content: [block], isError: true }, { error: "one" }],
    ["openai-agents", typed, { ...both, content: [] }, []],
    ["google-genai", typed, both, both],
  ])("%s gives the model its part of result %#", async (client, tool, result, given) => {
    expect(await giveResult(pass(client, tool), result)).toMatchObject({ given, rejectedBy: null });
  });

  test.each(Object.keys(FRAMEWORK_ROUTES))("%s, given text alone for an output schema", async (client) => {
    const { rejectedBy } = await giveResult(pass(client, typed), { content: [block] });
    expect(rejectedBy === null).toBe(client.startsWith("ai-sdk"));
  });
});
