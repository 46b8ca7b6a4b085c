import { describe, expect, test } from "vitest";
import { analyze, simulate } from "../run/library.ts";

const object = (properties, rest) => ({ type: "object", properties, ...rest });
const catalogOf = (outputSchema, more) => ({
  tools: [{ name: "t", inputSchema: object({}), outputSchema, ...more }],
});
const COUNT = object({ n: { type: "integer" } }, { required: ["n"] });
const structured = (structuredContent) => ({ content: [], structuredContent });
const follow = async (outputSchema, result, options) =>
  (await simulate(catalogOf(outputSchema), { tool: "t", result, ...options })).result;
const outputFindings = async (outputSchema, options) =>
  (await analyze(catalogOf(outputSchema), options)).findings.filter(({ schema }) => schema === "output");

test("a rejected result names the stage, the key and what to change", async () => {
  const closed = { ...COUNT, additionalProperties: false };
  expect(await follow(closed, structured({ n: 1, litres: 4 }), { client: "gemini-cli" })).toMatchObject({
    outcome: "blocked",
    stage: "mcp-sdk-1",
    message: expect.stringContaining("`litres` is not declared"),
    advice: expect.stringContaining("open its object"),
    given: null,
  });
});

test("an agent shapes what the model is given", async () => {
  const verdict = await follow(COUNT, structured({ n: 1 }), { client: "opencode" });
  expect(verdict).toMatchObject({
    outcome: "delivered",
    stage: null,
    given: '{"n":1}',
    certainty: "inferred",
  });
});

test("the specification takes any conforming value, which the SDK clients do not", async () => {
  const list = { type: "array", items: { type: "integer" } };
  expect((await follow(list, structured([1]))).outcome).toBe("delivered");
  expect((await follow(list, structured(["a"]))).stage).toBe("spec");
  expect((await follow(list, structured([1]), { client: "mcp-sdk-2" })).stage).toBe("mcp-sdk-2");
});

describe.each([1, 2])("the real server of SDK %i", (sdk) => {
  const options = { converter: "faithful", sdk };

  test("sends an error in place of a result that zod rejects", async () => {
    expect(await follow(COUNT, structured({ n: "a" }), options)).toMatchObject({
      outcome: "blocked",
      stage: "server",
      given: { isError: true },
    });
    expect((await follow(COUNT, { content: [], isError: true }, options)).outcome).toBe("delivered");
  });

  test("lets out an extra key that the schema it published forbids", async () => {
    const [finding] = await outputFindings(COUNT, { converter: "opaque", sdk });
    expect(finding).toMatchObject({
      rule: "conversion/result-refused",
      severity: "warning",
      outcome: "blocked",
    });
    const replayed = await follow(COUNT, finding.witness, { converter: "opaque", sdk, client: "mcp-sdk-1" });
    expect(replayed).toMatchObject({ stage: "mcp-sdk-1", sent: finding.witness });
    expect(await outputFindings(COUNT, options)).toEqual([]);
  });

  test("throws on a tool named `constructor`", async () => {
    const { findings } = await analyze(catalogOf(undefined, { name: "constructor" }), options);
    expect(findings).toMatchObject([
      { severity: "error", message: expect.stringContaining("already registered") },
    ]);
  });
});

test("SDK 1.x stamps an output schema as draft-07, and leaves out one that is no object", async () => {
  const call = await simulate(catalogOf(COUNT), {
    tool: "t",
    args: {},
    converter: "opaque",
    client: "claude-desktop",
  });
  expect(call.message).toContain("draft-07");
  const findings = await outputFindings(
    { type: "array", items: {} },
    { converter: "faithful", clients: ["spec"] },
  );
  expect(findings.map(({ rule }) => rule)).toContain("conversion/output-lost");
});

test.each([
  [
    "an array root",
    { type: "array", items: { type: "string" } },
    ["claude-code@2.1.233", "gemini-cli", "mcp-sdk-1"],
  ],
  ["a boolean property", object({ a: true }), ["claude-code@2.1.233", "gemini-cli", "mcp-sdk-1"]],
  ["a dangling `$ref`", object({ a: { $ref: "#/$defs/Gone" } }), ["mcp-sdk-1"]],
  ["a Python pattern", object({ a: { type: "string", pattern: "(?P<a>x)" } }), ["mcp-sdk-1", "opencode"]],
])(
  "an output schema with %s loses the server only where nothing gets around it",
  async (_, schema, losers) => {
    const findings = await outputFindings(schema, {
      clients: ["claude-code@2.1.233", "gemini-cli", "mcp-sdk-1", "opencode"],
    });
    const lost = findings.filter(({ harm, severity }) => harm === "server-lost" && severity === "error");
    expect(lost.map(({ client }) => client).sort()).toEqual(losers);
  },
);

test("a misread tuple has a valid result as its witness", async () => {
  const schema = object({
    p: { type: "array", prefixItems: [{ type: "integer" }], items: false, minItems: 1 },
  });
  const findings = await outputFindings(schema, { clients: ["mcp-sdk-1", "mcp-sdk-2"] });
  expect(findings).toMatchObject([{ client: "mcp-sdk-1", severity: "error", pointer: "/properties/p" }]);
  expect((await follow(schema, findings[0].witness, { client: "mcp-sdk-1" })).outcome).toBe("blocked");
  expect((await follow(schema, findings[0].witness, { client: "mcp-sdk-2" })).outcome).toBe("delivered");
});

test("a closed output object is a warning, but only a note where zod closed it", async () => {
  const closed = { ...COUNT, additionalProperties: false };
  const stamped = { ...closed, $schema: "http://json-schema.org/draft-07/schema#" };
  expect(await outputFindings(closed)).toMatchObject([{ rule: "source/closed-output", severity: "warning" }]);
  expect(await outputFindings(stamped)).toMatchObject([{ rule: "source/closed-output", severity: "info" }]);
});
