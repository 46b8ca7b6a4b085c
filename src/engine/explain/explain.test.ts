import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, it } from "vitest";
import { explain, readCatalog } from "../../index.ts";
import { scoreOf } from "./testing/score.ts";

// Real messages from public reports. Their catalogs and answers are model-labelled.
const folder = new URL("./fixtures/", import.meta.url);
const samples = readdirSync(folder).map((name) => [
  name,
  JSON.parse(readFileSync(new URL(name, folder), "utf8")),
]);
const explainIn = (catalog, error) => explain(readCatalog(JSON.stringify(catalog)), { error });

const WRAPPINGS = {
  "as it came": (text) => text,
  "in JSON": (text) => JSON.stringify({ error: { message: text } }),
  "relayed by a gateway": (text) =>
    `502 ${JSON.stringify({ message: "Provider returned error", raw: JSON.stringify({ message: text }) })}`,
  "in a terminal's box": (text) =>
    text
      .replace(/.{1,47}/g, "$&\n")
      .replace(/\n+/g, "\n")
      .replace(/^/gm, "│ "),
  "quoted in mail": (text) => `It fails:\r\n\r\n${text.replace(/^/gm, "> ").replaceAll("\n", "\r\n")}`,
};

const sound = {
  name: "add_note",
  description: "Add a note.",
  inputSchema: { type: "object", properties: { text: { type: "string" } } },
};

describe.each(samples)("%s", (_, sample) => {
  it.each(Object.entries(WRAPPINGS))("gets its answer %s", async (_, wrap) => {
    expect(scoreOf(await explainIn(sample.catalog, wrap(sample.message)), sample)).toBe("right");
  });

  it("gets no cause in a catalog without the problem", async () => {
    expect((await explainIn({ tools: [sound] }, sample.message)).culprits).toEqual([]);
  });

  it("is recognised without a catalog", async () => {
    const { meaning, culprits } = await explain({ tools: [] }, { error: sample.message });
    expect([meaning !== null, culprits]).toEqual([sample.isKnown ?? sample.schemaFault, []]);
  });
});

const bare = (name) => ({ name, inputSchema: { type: "object", properties: { tags: { type: "array" } } } });
const missingItems = (name, key = "tags") =>
  `Invalid schema for function '${name}': In context=('properties', '${key}'), array schema missing items.`;

it("does not blame this catalog for another server's tool, or another location", async () => {
  const catalog = { tools: [bare("add_tags")] };
  const unknown = await explainIn(catalog, missingItems("mcp_other_search"));
  expect(unknown).toMatchObject({ culprits: [], verdict: expect.stringContaining("not in this catalog") });
  expect((await explainIn(catalog, missingItems("add_tags", "labels"))).culprits).toEqual([]);
});

it("does not blame a location that the message's sender accepts, because another client misreads it", async () => {
  const tool = {
    name: "add_tags",
    inputSchema: { type: "object", properties: { tags: { type: "array", items: {} } } },
  };
  expect((await explainIn({ tools: [tool] }, missingItems("add_tags"))).culprits).toEqual([]);
});

it.each([
  [
    `Unknown name "type" at 'parameters.properties[0].value': Proto field is not repeating, cannot start list.`,
  ],
  [`Unknown name "description" at 'parameters.properties[0].value': Cannot find field.`],
  ["Invalid schema for function 'a': unsupported keyword 'type'"],
])("does not blame another keyword for %s", async (error) => {
  const value = { type: "object", description: "Any.", additionalProperties: true };
  const tool = { name: "a", inputSchema: { type: "object", properties: { value } } };
  expect((await explainIn([tool], error)).culprits).toEqual([]);
});

it("does not read the `items` in a path as missing", async () => {
  const error =
    "Invalid schema for function 'add_tags': In context=('properties', 'tags', 'items'), 'required' is required to be supplied and to be an array including every key in properties. Missing 'mode'.";
  expect((await explainIn([bare("add_tags")], error)).culprits).toEqual([]);
});

it("finds a tool whose name was truncated", async () => {
  const name = "list_all_upcoming_collections_for_a_street_and_week";
  const catalog = { tools: [bare("list_all"), bare(name)] };
  const shown = `mcp_city-services_${name}`;
  for (const cut of [shown.slice(0, 64), `${shown.slice(0, 30)}...${shown.slice(-30)}`]) {
    expect((await explainIn(catalog, missingItems(cut))).culprits.map(({ finding }) => finding.tool)).toEqual(
      [name],
    );
  }
});

it("resolves a pattern that belongs to no rule, and says who should change", async () => {
  const { culprits } = await explainIn(
    { tools: [sound, bare("add_tags")] },
    "Bad tool: array must define its items",
  );
  expect(culprits).toMatchObject([
    {
      finding: { tool: "add_tags", pointer: "/properties/tags" },
      refusedBy: null,
      responsible: "client",
      reach: "",
    },
  ]);
});

it("names the member of `properties` that is not a schema", async () => {
  const tool = { name: "add_tags", inputSchema: { type: "object", properties: { kind: "object" } } };
  const error = "Invalid schema for function 'add_tags': 'object' is not of type 'object', 'boolean'";
  const { culprits } = await explainIn({ tools: [tool] }, error);
  expect(culprits[0].finding.message).toContain("its member `kind` is no schema");
});

it.each([
  [{ name: "a" }, '[{ "expected": "object", "code": "invalid_type", "path": ["tools", 0, "inputSchema"] }]'],
  [{ name: "a" }, "1 validation error for ListToolsResult\ntools.0.inputSchema\n  Field required"],
  [{ ...sound, name: "a", annotations: 3 }, "1 validation error for ListToolsResult\ntools.0.annotations"],
])("finds the entry %j behind an SDK's list error", async (entry, error) => {
  const { culprits } = await explainIn({ tools: [entry, sound] }, error);
  expect(culprits.map(({ finding }) => finding.tool)).toEqual(["a"]);
});

it.each([
  ["type", { properties: {} }, ["root-not-object"]],
  ["type", { type: "object", required: {} }, []],
  ["required", { type: "object", required: {} }, ["invalid-keyword"]],
  ["required", { properties: {} }, []],
])(
  "reads which keyword of the root an SDK's list error names: %s in %j",
  async (keyword, inputSchema, causes) => {
    const error = JSON.stringify([{ path: ["tools", 0, "inputSchema", keyword] }]);
    const { culprits } = await explainIn([{ name: "a", inputSchema }], error);
    expect(culprits.map(({ finding }) => finding.cause)).toEqual(causes);
  },
);

it("does not blame a list of types for Gemini's missing `items`, unless it has `items`", async () => {
  const error = "tools[0].function_declarations[0].parameters.properties[v].items: missing field.";
  const culpritsFor = async (v) =>
    (await explainIn([{ name: "a", inputSchema: { type: "object", properties: { v } } }], error)).culprits;
  expect(await culpritsFor({ type: ["string", "null"] })).toEqual([]);
  expect(await culpritsFor({ type: ["array", "null"], items: { type: "string" } })).toHaveLength(1);
});

it("blames a parameter for the null that pydantic rejected, unless it allows null", async () => {
  const error =
    "Error executing tool find: 1 validation error for findArguments\nlabel\n  Input should be a valid string [type=string_type, input_value=None, input_type=NoneType]";
  const causesFor = async (label) => {
    const inputSchema = { type: "object", properties: { label, other: { type: "string" } } };
    const { culprits } = await explainIn([{ name: "find", inputSchema }], error);
    return culprits.map(({ finding }) => `${finding.cause} ${finding.pointer}`);
  };
  expect(await causesFor({ type: "string", default: null })).toEqual(["null-for-optional /properties/label"]);
  expect(await causesFor({ anyOf: [{ type: "string" }, { type: "null" }], default: null })).toEqual([]);
});

it("starts what an error means with its rule's title", async () => {
  const { meaning } = await explainIn(
    [sound],
    "Invalid schema for function 'add_note': array schema missing items",
  );
  expect(meaning.summary).toMatch(/^An array with no `items` fails the request\. \w/);
});
