import { describe, expect, test } from "vitest";
import { omit } from "../json/value.ts";
import { sendCall } from "./send.ts";
import { pass } from "./testing/routes.ts";

// One small schema for each known trouble spot, against what the evidence says of each client.

const [STRING, INTEGER, NULL] = [{ type: "string" }, { type: "integer" }, { type: "null" }];
const OPEN = { type: "object", properties: { a: INTEGER } };
const CLOSED = { ...OPEN, required: ["a"], additionalProperties: false };
const STRINGS = { type: "array", items: STRING };
const BRANCHES = [CLOSED, { ...CLOSED, properties: { b: STRING }, required: ["b"] }];
const A = { a: 1 };

const root = (properties, rest) => ({
  type: "object",
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...rest,
});
const one = (v, value, rest = {}) => ({
  schema: root({ v }, rest),
  args: value === undefined ? {} : { v: value },
});
const ref = (T, value) => one({ $ref: "#/$defs/T" }, value, { $defs: { T } });

const PROBES = {
  integer: one(INTEGER, 8),
  "empty, given a number": one({}, 8),
  "empty, given an object": one({}, A),
  "description only": one({ description: "d" }, A),
  "bare object": one({ type: "object" }, A),
  "$ref to an object": ref(CLOSED, A),
  "$ref to an integer": ref(INTEGER, 8),
  "string or integer": one({ anyOf: [STRING, INTEGER] }, 8),
  "object or array": one({ oneOf: [OPEN, STRINGS] }, ["a"]),
  "object or null": one({ anyOf: [OPEN, NULL] }, A),
  "integer or null": one({ anyOf: [INTEGER, NULL] }, null),
  "nullable array": one({ ...STRINGS, type: ["array", "null"] }, ["a"]),
  "no items": one({ type: "array" }, [1]),
  "old tuple": one({ type: "array", items: [STRING, INTEGER] }, ["a", 1]),
  prefixItems: one({ type: "array", prefixItems: [STRING, INTEGER] }, ["a", 1]),
  const: one({ const: 5 }, 5),
  pattern: one({ ...STRING, pattern: "^a" }, "ab"),
  true: one(true, 8),
  propertyNames: one({ type: "object", propertyNames: { pattern: "^a" } }, A),
  "omitted default": one({ ...INTEGER, default: 10 }, undefined, { required: [] }),
  "nested empty": one(root({ x: {} }), { x: 8 }),
  "the text null": one(STRING, "null"),
  "bracket key": { schema: root({ "ids[]": STRINGS }), args: { "ids[]": ["a"] } },
  "root anyOf": { schema: { type: "object", anyOf: BRANCHES }, args: A },
  "root anyOf, no type": { schema: { anyOf: BRANCHES }, args: A },
};

// Each of these checks one cell of the table.
const native =
  (certainty) =>
  ({ call, args }) =>
    expect(call).toMatchObject({ sent: args, certainty });
const ok = native("inferred");
const unknown = native("unknown");
const arrives =
  (v) =>
  ({ call }) =>
    expect(call.sent).toEqual({ v });
const text = ({ call, args }) => expect(call.sent).toEqual({ v: JSON.stringify(args.v) });
const blocked =
  (harm, id) =>
  ({ view }) =>
    expect(view.blockedBy).toMatchObject({ harm, rule: { id } });
const rejected = (id) => blocked("request-refused", id);
const shows =
  (v) =>
  ({ view }) =>
    expect(view.schema.properties.v).toEqual(v);
const showsRoot =
  (schema) =>
  ({ view }) =>
    expect(view.schema).toEqual(schema);
const same = ({ view, schema, call, args }) => {
  const properties = omit(view.schema.properties, "wait_for_previous");
  expect({ ...view.schema, properties }).toEqual({ properties: {}, ...schema });
  expect(call.sent).toEqual(args);
};
const warns = (id) => (result) => {
  expect(result.call.firings).toMatchObject([{ rule: { id, severity: "warning" } }]);
  unknown(result);
};
const tells =
  (id) =>
  ({ view }) =>
    expect(view.firings.find(({ rule }) => rule.id === id)?.pointer).toBe("/properties/v");
const each = (check, ...probes) => Object.fromEntries(probes.map((probe) => [probe, check]));

const EMPTY = ["empty, given a number", "empty, given an object"];
const REFS = ["$ref to an object", "$ref to an integer"];
const ROOTS = ["root anyOf", "root anyOf, no type"];

/** For each client, what holds for the probes that are not named, and then the others. */
const TABLE = {
  "claude-code": [
    native("observed"),
    {
      ...each(native("inferred"), "string or integer", "object or array", "const"),
      true: unknown,
      "integer or null": warns("claude-code/null-as-string"),
      "old tuple": blocked("tool-lost", "claude-code/invalid-schema-dropped"),
      "bracket key": blocked("tool-lost", "claude-code/bad-key-dropped"),
      "root anyOf, no type": blocked("tool-lost", "claude-code/malformed-dropped"),
      "root anyOf": showsRoot({
        type: "object",
        properties: { a: INTEGER, b: STRING },
        required: [],
        additionalProperties: true,
      }),
    },
  ],
  "claude-desktop": [
    unknown,
    {
      ...each(
        text,
        "empty, given an object",
        "description only",
        "$ref to an object",
        "object or array",
        "object or null",
        "nullable array",
      ),
      ...each(shows({}), "$ref to an integer", "string or integer", "integer or null"),
      "old tuple": rejected("anthropic/invalid-2020-12"),
      "bracket key": rejected("anthropic/property-key"),
      "omitted default": ({ view, call }) =>
        expect([call.sent, view.firings]).toMatchObject([{}, [{ rule: { isPast: true }, severity: "info" }]]),
      ...each(
        ({ call }) => expect(call.firings).toMatchObject([{ rule: { severity: "warning" } }]),
        ...ROOTS,
      ),
    },
  ],
  "openai-strict": [
    unknown,
    {
      ...each(
        ok,
        "integer",
        ...REFS,
        "string or integer",
        "integer or null",
        "nullable array",
        "pattern",
        "the text null",
      ),
      ...each(
        rejected("openai-strict/closed-objects"),
        "bare object",
        "object or null",
        "propertyNames",
        "omitted default",
        "root anyOf",
      ),
      "root anyOf, no type": rejected("openai/root-not-object"),
      true: rejected("openai-strict/boolean-schema"),
      ...each(rejected("openai/array-without-items"), "no items", "prefixItems"),
      "object or array": rejected("openai-strict/keywords"),
    },
  ],
  codex: [
    same,
    {
      "description only": shows({}),
      ...each(shows({ type: "object", properties: {} }), "bare object", "propertyNames"),
      ...each(shows(STRINGS), "no items", "prefixItems"),
      ...each(shows(STRING), "pattern", "true"),
      ...each(rejected("openai/root-combinator"), ...ROOTS),
      "old tuple": blocked("tool-lost", "codex/tuple-dropped"),
      const: shows({ ...STRING, enum: [5] }),
      "omitted default": shows(INTEGER),
    },
  ],
  gemini: [
    unknown,
    {
      ...each(ok, "integer", "string or integer", "pattern", "omitted default", "the text null"),
      ...each(rejected("vertex/typeless"), ...EMPTY, "description only", "nested empty"),
      ...each(
        rejected("gemini/unknown-keyword"),
        ...REFS,
        "object or array",
        "prefixItems",
        "const",
        "propertyNames",
      ),
      "nullable array": rejected("gemini/type-array"),
      "no items": rejected("gemini/array-without-items"),
      "root anyOf": rejected("vertex/anyof-siblings"),
    },
  ],
  "gemini-cli": [
    same,
    {
      "nullable array": shows({ ...STRINGS, nullable: true }),
      ...each(blocked("server-lost", "mcp-ts-sdk/list-rejected"), "true", "root anyOf, no type"),
    },
  ],
  vscode: [
    same,
    {
      "bracket key": rejected("anthropic/property-key"),
      "string or integer": arrives("8"),
      "integer or null": arrives(0),
      "nullable array": tells("vscode/gemini-nullable"),
      ...each(rejected("vscode/array-without-items"), "no items", "prefixItems"),
      "old tuple": shows({ type: "array", items: { anyOf: [STRING, INTEGER] } }),
      ...each(tells("vscode/gpt4-keywords"), "pattern", "propertyNames", "omitted default"),
      ...each(showsRoot({ type: "object", properties: {} }), ...ROOTS),
    },
  ],
};

/** Gemini has no `additionalProperties`, which the probes carry for OpenAI's strict mode. */
const opened = (schema) =>
  JSON.parse(JSON.stringify(schema, (key, value) => (key === "additionalProperties" ? undefined : value)));

describe.each(Object.entries(TABLE))("%s", (client, [otherwise, cells]) => {
  test("names only probes that exist", () =>
    expect(Object.keys(PROBES)).toEqual(expect.arrayContaining(Object.keys(cells))));

  test.each(Object.entries(PROBES))("%s", (name, { schema, args }) => {
    const tool = { name: "t", inputSchema: client === "gemini" ? opened(schema) : schema };
    const routed = pass(client, tool);
    (cells[name] ?? otherwise)({ schema, args, view: routed.view, call: sendCall(routed, args) });
  });
});
