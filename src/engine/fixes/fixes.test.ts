import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { formatReport } from "../formats/index.ts";
import { REPORT_FORMATS } from "../formats/types.ts";
import { adviceText, countFixes } from "../report/advice.ts";
import { checkReport } from "../report/check-report.ts";
import { analyze } from "../run/library.ts";
import { jsonValue, toolSchema } from "../schema/testing/arbitraries.ts";
import { createValidator } from "../schema/validator.ts";
import { walkSchema } from "../schema/walk.ts";
import { applyEdits, proposeEdits } from "./edits.ts";
import { fixTool } from "./fix-tool.ts";
import { patchContextOf } from "./patch.ts";
import { PATCHES } from "./patches/index.ts";

const [STRING, INTEGER, NULL] = [{ type: "string" }, { type: "integer" }, { type: "null" }];
const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const toolOf = (v, rest) => ({ name: "t", inputSchema: object({ v }, rest) });
const ref = (name) => ({ $ref: `#/$defs/${name}` });

/** Every patch that fits a subschema, whether or not it fixes anything. */
function proposals({ inputSchema }, pointer = "/properties/v") {
  const context = patchContextOf(inputSchema, { target: "input", writtenFor: "gemini" });
  const all = Object.entries(PATCHES)
    .filter(([, patch]) => !patch.isForMembers)
    .map(([id, patch]) => ({ id, ...proposeEdits(patch, context, [{ pointer }]) }));
  return {
    fixes: all.flatMap(({ id, edits }) =>
      edits.map((edit) => ({ id, effect: edit.effect, schema: applyEdits(inputSchema, [edit]) })),
    ),
    obstacles: all.flatMap(({ obstacles }) => [...obstacles.values()]),
  };
}

async function adviceFor(tool, rule, options) {
  return (await analyze({ tools: [tool] }, options)).findings.find((finding) => finding.rule === rule);
}

test("a patch that says it keeps what is accepted changes no verdict", () => {
  const tried = new Set();
  const check = (schema, isOld, values) => {
    // A list under `items` has a meaning only in the older dialect.
    const inputSchema =
      isOld || JSON.stringify(schema).includes('"items":[') ? { $schema: DRAFT_07, ...schema } : schema;
    const results = (root) =>
      values
        .map((v) => ({ v }))
        .map(createValidator(root))
        .map(({ valid }) => valid);
    const before = results(inputSchema);
    walkSchema(inputSchema, (_, pointer) => {
      for (const fix of proposals({ name: "t", inputSchema }, pointer).fixes) {
        if (fix.effect !== "keeps") continue;
        tried.add(fix.id);
        expect(results(fix.schema), `${fix.id} at ${pointer}`).toEqual(before);
      }
    });
  };
  const values = fc.array(jsonValue, { minLength: 1, maxLength: 40, size: "max" });
  fc.assert(fc.property(toolSchema("draft-07"), fc.boolean(), values, check), { seed: 1, numRuns: 200 });
  expect(tried.size).toBeGreaterThanOrEqual(10);
});

test.each([
  ["union-to-types", { anyOf: [INTEGER, STRING, { enum: ["NaN"] }] }, '(such as "NaN")'],
  ["enum-to-bounds", { enum: [1, 5] }, "(one of: 1, 5)"],
  [
    "tuple-to-array",
    { prefixItems: ["x", "y"].map((description) => ({ ...STRING, description })) },
    "(elements: x; y)",
  ],
  [
    "describe-rejected",
    { discriminator: { propertyName: "op", mapping: { a: "#/$defs/A" } } },
    "(discriminator: op)",
  ],
])("%s says that it adds to the description", (id, v, description) => {
  const context = patchContextOf(object({ v }), { target: "input" });
  const findings = [{ pointer: "/properties/v", keywords: ["discriminator"] }];
  expect(proposeEdits(PATCHES[id], context, findings).edits).toMatchObject([
    { title: expect.stringMatching(/move .*description/i), node: { description } },
  ]);
});

describe("Fix all", () => {
  test.each([
    [
      "type-hint",
      { anyOf: [object({ a: STRING }), object({ b: STRING })] },
      { type: "object", anyOf: [object({ a: STRING }), object({ b: STRING })] },
    ],
    [
      "opencode-google",
      { type: "object", anyOf: [object({ a: STRING })] },
      { type: "object", anyOf: [object({ a: STRING })], additionalProperties: true },
    ],
    ["codex", { const: 5 }, { type: "integer", const: 5 }],
    ["openai", { type: "array" }, { type: "array", items: {} }],
    [
      "vscode",
      { anyOf: [{ ...INTEGER, minimum: 0 }, NULL], default: null },
      { type: ["integer", "null"], minimum: 0, default: null },
    ],
    ["vscode", { anyOf: [STRING, NULL, { type: "boolean" }] }, { type: ["string", "null", "boolean"] }],
    ["gemini", { type: ["number", "null"], minimum: 1 }, { anyOf: [{ type: "number", minimum: 1 }, NULL] }],
    ["anthropic", { ...INTEGER, minimum: 0, exclusiveMinimum: true }, { ...INTEGER, exclusiveMinimum: 0 }],
    [
      "codex",
      { type: "array", items: [STRING, INTEGER], additionalItems: false },
      { type: "array", prefixItems: [STRING, INTEGER], items: { anyOf: [STRING, INTEGER] }, maxItems: 2 },
    ],
    [
      "openai",
      { type: "array", prefixItems: [INTEGER, INTEGER], minItems: 2, maxItems: 2 },
      { type: "array", items: INTEGER, minItems: 2, maxItems: 2 },
    ],
    ["opencode-google", { ...INTEGER, enum: [2, 1, 3] }, { ...INTEGER, minimum: 1, maximum: 3 }],
    ["xai", { enum: ["red", "blue", null] }, { anyOf: [{ ...STRING, enum: ["red", "blue"] }, NULL] }],
    [
      "vscode",
      { anyOf: [{ type: "number" }, STRING, { ...STRING, enum: ["NaN"] }] },
      { type: ["number", "string"], description: '(such as "NaN")' },
    ],
  ])("for %s fixes %j, once", async (client, before, after) => {
    const options = { clients: [client] };
    const { tool, left } = await fixTool(toolOf(before), options);
    expect(tool).toEqual(toolOf(after));
    expect(left).toEqual([]);
    expect((await fixTool(tool, options)).applied).toEqual([]);
  });

  test.each([
    ["gemini", { type: "array" }, { type: "array", items: STRING }],
    ["gemini", { ...INTEGER, multipleOf: 2 }, { ...INTEGER, description: "(multipleOf: 2)" }],
    ["anthropic", object({ a: STRING, required: ["a"] }), object({ a: STRING }, { required: ["a"] })],
    [
      "opencode-google",
      { ...INTEGER, enum: [10, 50] },
      { ...INTEGER, minimum: 10, maximum: 50, description: "(one of: 10, 50)" },
    ],
  ])("for %s fixes %j only on request, as the report says", async (client, before, after) => {
    const [tool, clients] = [toolOf(before), [client]];
    const { causes, findings } = await analyze({ tools: [tool] }, { clients });
    expect(causes[0].fix).toBe("unsafe");
    expect(findings[causes[0].lead].fix).toMatchObject({ pointer: "/properties/v", before, after });
    expect((await fixTool(tool, { clients })).applied).toEqual([]);
    expect(await fixTool(tool, { clients, unsafe: true })).toMatchObject({ tool: toolOf(after), left: [] });
  });

  test("does not repeat a definition in a schema that a client already cuts", async () => {
    const T = object({ x: { ...STRING, description: "x".repeat(6000) } });
    const tool = { name: "t", inputSchema: object({ a: ref("T"), b: ref("T") }, { $defs: { T } }) };
    const { applied, left } = await fixTool(tool, { clients: ["opencode-google", "codex"] });
    expect(applied).toEqual([]);
    expect(left.map(({ noFix }) => noFix)).toContainEqual({ reason: "too-large", client: "codex" });
  });

  test("inlines every `$ref`, however many, and removes only the definitions that it left unused", async () => {
    const names = [..."abcdefgh"];
    const all = (value) =>
      object(Object.fromEntries(names.map((name) => [name, { ...value, description: name }])));
    const inputSchema = {
      ...all(ref("T")),
      $defs: { T: object({ x: ref("U") }), U: STRING, Spare: INTEGER },
    };
    const { tool } = await fixTool(
      { name: "t", inputSchema },
      { clients: ["opencode-google"], cause: "unfollowed-ref" },
    );
    expect(tool.inputSchema).toEqual({ ...all(object({ x: STRING })), $defs: { Spare: INTEGER } });
  });

  test("applies as many fixes as a check counts, and leaves a note of the same rule", async () => {
    const nullable = (schema) => ({ anyOf: [schema, NULL], default: null });
    const inputSchema = object({
      ids: { anyOf: [{ type: "array", items: STRING }, NULL] },
      name: nullable(STRING),
      flag: nullable(INTEGER),
    });
    const [tool, clients] = [{ name: "t", inputSchema }, ["claude-desktop", "vscode"]];
    const { findings } = await analyze({ tools: [tool] }, { clients });
    expect((await fixTool(tool, { clients })).applied).toHaveLength(countFixes(findings).safe);
  });

  test("fixes an output schema", async () => {
    const tool = { ...toolOf(STRING), outputSchema: object({}, { $schema: DRAFT_07 }) };
    expect((await fixTool(tool, { clients: ["claude-desktop"] })).tool).toEqual({
      ...tool,
      outputSchema: object({}, { $schema: "https://json-schema.org/draft/2020-12/schema" }),
    });
  });

  test.each([
    ["Take null out", ["gemini", "vscode"], toolOf({ type: ["integer", "null"] })],
    ["Take null out", ["claude-desktop"], toolOf({ anyOf: [object({ a: STRING }), NULL] })],
    ["Restore the definition", ["openai"], toolOf(ref("Gone"))],
    ["Rename the property", ["anthropic"], { name: "t", inputSchema: object({ "height<": INTEGER }) }],
    ["implies a type", ["claude-code"], toolOf({ description: "Anything." })],
    ["recursive", ["opencode-google"], toolOf(ref("T"), { $defs: { T: object({ next: ref("T") }) } })],
    [
      "Flatten the root",
      ["anthropic"],
      { name: "t", inputSchema: { type: "object", anyOf: [object({ a: STRING }), object({ b: STRING })] } },
    ],
    ["Add the type `number`", ["codex"], toolOf({ description: "A count.", default: 3 })],
  ])("changes nothing and says: %s", async (words, clients, tool) => {
    const result = await fixTool(tool, { clients });
    expect(result).toMatchObject({ tool, applied: [] });
    expect(adviceText(result.left[0])).toContain(words);
  });

  test("a conflict names the chosen client, and not the stage of its provider", async () => {
    const tool = toolOf({ anyOf: [STRING, { type: "array", items: STRING }] });
    const { left } = await fixTool(tool, { clients: ["claude-desktop", "opencode-google"] });
    expect(left.map(adviceText).join()).toContain(
      "but opencode (Google)'s provider rejects the whole request",
    );
  });

  test("does not inline for one client what pushes another over its budget", async () => {
    const T = object({ x: { ...STRING, description: "x".repeat(3000) } });
    const tool = { name: "t", inputSchema: object({ a: ref("T"), b: ref("T") }, { $defs: { T } }) };
    const { applied, left } = await fixTool(tool, { clients: ["opencode-google", "codex"] });
    expect(applied).toEqual([]);
    expect(adviceText(left[0])).toContain("suits both opencode (Google) and Codex");
  });
});

describe("advice", () => {
  test("for repeated branches of a `oneOf` says that it widens", async () => {
    const tool = toolOf({
      oneOf: [
        { ...STRING, description: "a" },
        { ...STRING, description: "b" },
      ],
    });
    const { fix } = await adviceFor(tool, "source/unsatisfiable", { clients: ["spec"] });
    expect(fix).toMatchObject({ id: "merge-branches", effect: "widens", safety: "unsafe" });
    expect(fix.after).toEqual({ ...STRING, description: "a" });
  });

  test("for a union of unions turns all of them, where turning one would break the other", async () => {
    const tool = toolOf({ oneOf: [{ oneOf: [STRING, STRING] }, STRING] });
    const { fix } = await adviceFor(tool, "source/one-of-overlap", { clients: ["spec"] });
    expect(fix.after).toEqual({ anyOf: [{ anyOf: [STRING, STRING] }, STRING] });
  });

  test("for a root union keeps what every branch requires", async () => {
    const branch = (op, key) => object({ op: { const: op }, [key]: STRING }, { required: ["op", key] });
    const tool = { name: "t", inputSchema: { type: "object", oneOf: [branch("a", "x"), branch("b", "y")] } };
    const { fix } = await adviceFor(tool, "anthropic/root-combinator", { clients: ["anthropic"] });
    expect(fix).toMatchObject({ id: "flatten-root", effect: "widens" });
    expect(fix.after).toEqual(
      object({ op: { type: "string", enum: ["a", "b"] }, x: STRING, y: STRING }, { required: ["op"] }),
    );
  });

  test("is not blocked by a note that the fix uncovers in another property", async () => {
    const inner = object({ name: { anyOf: [STRING, NULL] } });
    const tool = toolOf({ anyOf: [{ type: "array", items: inner }, NULL] });
    expect((await adviceFor(tool, "claude-desktop/union-erased")).fix.id).toBe("drop-null");
  });

  test("for a conflict names every client that the patch harms", async () => {
    const { advice } = await adviceFor(
      toolOf({ type: ["array", "null"] }),
      "claude-desktop/type-array-erased",
    );
    expect(advice).toMatch(
      /adds another problem in VS Code \(Claude\), VS Code \(GPT\), Claude Desktop and opencode/,
    );
  });

  test("that needs another fix first says so, and promises nothing for `--cause`", async () => {
    const size = { type: "array", prefixItems: [INTEGER, INTEGER], minItems: 2, maxItems: 2 };
    const [tool, cause] = [toolOf(ref("T"), { $defs: { T: object({ size }) } }), "unfollowed-ref"];
    const { causes } = await analyze({ tools: [tool] });
    expect(causes.find(({ id }) => id === cause)).toMatchObject({
      fix: null,
      advice: expect.stringContaining("other fixes first"),
    });
    expect((await fixTool(tool, { cause })).applied).toEqual([]);
    const others = await fixTool(tool, { cause: "array-without-items" });
    expect((await fixTool(others.tool, { cause })).left).toEqual([]);
    expect((await fixTool(tool)).left).toEqual([]);
  });

  test("names the converter if the source is valid", async () => {
    const tool = toolOf(object({ a: STRING }));
    const { noFix } = await adviceFor(tool, "claude-code/typeless-stringified", {
      converter: "opaque",
      clients: ["claude-code@2.1.233"],
    });
    expect(noFix).toEqual({ reason: "converter" });
  });

  test.each(["opaque", "faithful"])(
    "with %s, names the SDK for what `faithful` has too",
    async (converter) => {
      const tool = toolOf(object({ a: STRING }));
      const { noFix } = await adviceFor(tool, "gemini/unknown-keyword", { converter, clients: ["gemini"] });
      expect(noFix).toEqual({ reason: "sdk" });
    },
  );
});

test("a `oneOf` becomes an `anyOf` automatically only where a required tag keeps its branches apart", () => {
  const effect = (required) =>
    proposals(
      toolOf({ oneOf: ["a", "b"].map((tag) => object({ kind: { const: tag } }, { required })) }),
    ).fixes.find(({ id }) => id === "one-of-to-any-of").effect;
  expect([effect(["kind"]), effect([])]).toEqual(["keeps", "widens"]);
});

test("definitions that double at each level are not inlined", () => {
  const $defs = Object.fromEntries(
    Array.from({ length: 40 }, (_, i) => [i, object({ a: ref(i + 1), b: ref(i + 1) })]),
  );
  const { fixes, obstacles } = proposals(toolOf(ref(0), { $defs: { ...$defs, 40: STRING } }));
  expect(fixes.map(({ id }) => id)).not.toContain("inline-ref");
  expect(obstacles[0]).toContain("over 1000");
});

test("a branch that a `$ref` points at stays where it is", () => {
  const inputSchema = object({ v: { anyOf: [INTEGER, NULL] }, w: { $ref: "#/properties/v/anyOf/0" } });
  expect(proposals({ name: "t", inputSchema }).fixes.map(({ id }) => id)).toEqual(["add-type"]);
});

test("every format shows a fix with its before and after", async () => {
  const tools = [toolOf({ type: "array" })];
  const { findings } = await analyze({ tools }, { clients: ["openai"] });
  const report = {
    ...checkReport({ findings, tools, clients: ["openai"] }),
    source: "t.json",
    converter: "none",
  };
  for (const format of REPORT_FORMATS.filter((each) => each !== "json"))
    expect(formatReport(format, report, {}), format).toMatch(/Safe fix:.*"array.*"array.*"items/s);
  expect(JSON.parse(formatReport("json", report, {}))).toMatchObject({
    fixes: { safe: 1, unsafe: 0 },
    causes: [{ fix: "safe" }],
    findings: [{ fix: { before: { type: "array" }, after: { type: "array", items: {} } } }],
  });
});

test("`fix` counts the unsafe fixes that a check counts, even if they reveal notes", async () => {
  const branch = (key) => object({ [key]: STRING }, { required: [key] });
  const tool = toolOf({ anyOf: [{ type: "array", items: { oneOf: [branch("a"), branch("b")] } }, NULL] });
  const fixed = await fixTool(tool);
  const { findings } = await analyze({ tools: [fixed.tool] });
  expect(countFixes(findings).unsafe).toBe(1);
  expect(countFixes(fixed.left)).toEqual(countFixes(findings));
});
