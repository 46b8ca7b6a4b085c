// Gives generated lists and results to the real SDK clients. RUNS=5000 tries more of them.
import { Client as Client2 } from "@modelcontextprotocol/client";
import { Client as Client1 } from "@modelcontextprotocol/sdk/client/index.js";
import fc from "fast-check";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { readCatalog } from "../../catalog/read.ts";
import { simulate } from "../../run/library.ts";
import { jsonValue, toolSchema } from "../../schema/testing/arbitraries.ts";

const numRuns = Number(process.env.RUNS ?? 200);
const object = (properties, rest) => ({ type: "object", properties, ...rest });
const copy = (value) => JSON.parse(JSON.stringify(value));

/** A transport whose server gives this list and this result. A reply that the client drops ends in its time limit. */
function serverOf(list, result) {
  const results = {
    initialize: {
      protocolVersion: "2025-11-25",
      capabilities: { tools: {} },
      serverInfo: { name: "s", version: "1" },
    },
    "tools/list": list,
    "tools/call": result,
  };
  const transport = {
    start: async () => {},
    close: async () => {},
    async send({ id, method }) {
      if (id !== undefined) transport.onmessage({ jsonrpc: "2.0", id, result: copy(results[method]) });
    },
  };
  return transport;
}

async function realVerdict(Client, list, result) {
  const client = new Client({ name: "c", version: "1" });
  await client.connect(serverOf(list, result));
  const options = { timeout: 20 };
  const call = [{ name: "t", arguments: {} }, ...(Client === Client1 ? [undefined] : []), options];
  if (!(await client.listTools(undefined, options).catch(() => false))) return { verdict: "list rejected" };
  return client.callTool(...call).then(
    (given) => ({ verdict: "delivered", given }),
    () => ({ verdict: "rejected" }),
  );
}

async function ourVerdict(client, list, returned) {
  const { firings, result } = await simulate(readCatalog(JSON.stringify(list)), {
    tool: "t",
    args: {},
    client,
    result: returned,
  });
  if (result.rejectedBy?.harm === "server-lost") return { verdict: "list rejected" };
  if (result.outcome === "blocked" || firings.length > 0) return { verdict: "rejected" };
  return result.certainty === "unknown" ? undefined : { verdict: "delivered", given: result.given };
}

const TOOL = { name: "t", inputSchema: object({}) };
const ANNOTATIONS = { audience: ["user"], priority: 0.5, lastModified: "2026-01-02T03:04:05Z" };
const ICONS = [{ src: "a.png", mimeType: "image/png", sizes: ["1x1"], theme: "dark" }];
const META = { progressToken: 1, "io.modelcontextprotocol/related-task": { taskId: "a" } };
const SCHEMA = object({ v: { type: "integer" } }, { required: ["v"] });
const WHOLE_TOOL = {
  name: "whole",
  title: "T",
  description: "D",
  icons: ICONS,
  inputSchema: SCHEMA,
  outputSchema: SCHEMA,
  annotations: {
    title: "T",
    readOnlyHint: true,
    destructiveHint: false,
    idempotentHint: true,
    openWorldHint: false,
  },
  execution: { taskSupport: "optional" },
  _meta: { a: 1 },
};
const WHOLE_RESULT = {
  content: [
    { type: "text", text: "a", annotations: ANNOTATIONS, _meta: {} },
    { type: "image", data: "AAAA", mimeType: "image/png" },
    { type: "audio", data: "AAAA", mimeType: "audio/wav" },
    {
      type: "resource_link",
      uri: "file:///a",
      name: "a",
      title: "A",
      description: "D",
      size: 1,
      icons: ICONS,
    },
    { type: "resource", resource: { uri: "file:///a", mimeType: "text/plain", text: "a" } },
    { type: "resource", resource: { uri: "file:///a", blob: "AAAA" } },
  ],
  structuredContent: { v: 1 },
  isError: false,
  _meta: META,
};
const WRONG = [undefined, null, true, 1.5, "true", "!", [], [1], {}];

/** The value with each of its members, at any depth, left out or replaced in turn. */
function spoiled(value) {
  if (typeof value !== "object") return [];
  return Object.keys(value).flatMap((key) =>
    [...WRONG, ...spoiled(value[key])].map((member) =>
      copy(Object.assign(Array.isArray(value) ? [...value] : { ...value }, { [key]: member })),
    ),
  );
}

const QUIRKS = [
  ...["date-time", "date", "email", "uri", "uuid", "int32", "byte", "regex", "uint32", 5].map((format) => ({
    format,
  })),
  ...["\\_", "(?P<a>x)", "^\\p{L}$", 5].map((pattern) => ({ pattern })),
  ...["#/$defs/Gone", "#", "https://example.com/a", 5].map(($ref) => ({ $ref })),
  ...["int", null, [], ["string", "null"]].map((type) => ({ type })),
  ...[true, false, "yes"].flatMap((nullable) => [
    { nullable },
    { nullable, type: "string" },
    { nullable, type: "null" },
  ]),
  { id: "a" },
  { enum: [] },
  { required: true },
  { exclusiveMinimum: true },
  { minLength: "1" },
  { multipleOf: 0.1 },
  { items: null },
  { items: [{ type: "integer" }], additionalItems: false },
  { prefixItems: [{ type: "integer" }], items: false },
  { properties: { a: null } },
  { properties: { a: 5 } },
  { patternProperties: { "(": {} } },
  { dependentRequired: { a: ["b"] } },
];
const PLACES = [
  (quirk) => quirk,
  (quirk) => ({ anyOf: [{}, quirk] }),
  (quirk) => ({ then: quirk }),
  (quirk) => ({ $defs: { Unused: quirk } }),
  (quirk) => ({ items: quirk }),
];
const dialect = fc.constantFrom(
  undefined,
  "http://json-schema.org/draft-04/schema#",
  "http://json-schema.org/draft-06/schema#",
  "http://json-schema.org/draft-07/schema#",
  "https://json-schema.org/draft/2019-09/schema",
  "https://json-schema.org/draft/2020-12/schema",
);
const quirky = fc
  .tuple(fc.constantFrom(...QUIRKS), fc.constantFrom(PLACES[0], ...PLACES))
  .map(([quirk, place]) => object({ v: place(quirk) }));
const formatted = fc.constantFrom(
  "2026-01-02T03:04:05Z",
  "2026-01-02T03:04:05",
  "2026-02-30",
  "a@b.co",
  "a:b",
  "(",
  2 ** 31,
  0.3,
  [1],
  [1, 2],
);

beforeAll(() => {
  // Ajv warns of unknown formats.
  vi.spyOn(console, "warn").mockImplementation(() => {});
});

describe.each([
  ["mcp-sdk-1", Client1],
  ["mcp-sdk-2", Client2],
])("%s agrees with the real client", { timeout: 600_000 }, (client, Client) => {
  /** Gives the verdicts that came up. */
  async function compare(cases) {
    const verdicts = new Set();
    const misses = [];
    for (const [list, result] of cases) {
      const [real, ours] = [await realVerdict(Client, list, result), await ourVerdict(client, list, result)];
      verdicts.add(real.verdict);
      if (ours && !expect.objectContaining(real).asymmetricMatch(ours))
        misses.push(JSON.stringify({ real, ours, list, result }));
    }
    expect(misses).toEqual([]);
    return [...verdicts].sort();
  }
  const withOutput = (outputSchema) => ({ tools: [{ ...TOOL, outputSchema }] });

  test("on a list that is faulty in any one member", async () => {
    const lists = [
      ...[WHOLE_TOOL, ...spoiled(WHOLE_TOOL), ...WRONG.slice(1)].map((tool) => ({ tools: [TOOL, tool] })),
      ...spoiled({ _meta: META }).map((members) => ({ tools: [TOOL], ...members })),
      ...[null, 1, {}].map((nextCursor) => ({ tools: [TOOL], nextCursor })),
      { tools: [{ ...TOOL, execution: { taskSupport: "required" } }] },
    ];
    expect(await compare(lists.map((list) => [list, { content: [] }]))).toEqual(
      expect.arrayContaining(["delivered", "list rejected"]),
    );
  });

  test("on a result that is faulty in any one member", async () => {
    const results = [
      WHOLE_RESULT,
      ...spoiled(WHOLE_RESULT),
      { task: {} },
      { isError: true },
      { isError: true, structuredContent: {} },
    ];
    expect(await compare(results.map((result) => [withOutput(SCHEMA), result]))).toEqual([
      "delivered",
      "rejected",
    ]);
  });

  test.each([
    ["sound", fc.oneof(toolSchema("draft-07"), toolSchema("2020-12"))],
    ["odd", quirky],
  ])("on results for %s output schemas", async (_, schemas) => {
    const cases = fc
      .sample(fc.tuple(schemas, dialect, fc.oneof(jsonValue, formatted)), { seed: 1, numRuns })
      .map(([schema, $schema, v]) =>
        copy([withOutput({ ...schema, $schema }), { content: [], structuredContent: { v } }]),
      );
    expect(await compare(cases)).toEqual(expect.arrayContaining(["delivered", "rejected"]));
  });
});
