import { describe, expect, test, vi } from "vitest";
import { readCatalog } from "../catalog/read.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { adviceText } from "../report/advice.ts";
import { analyze } from "../run/library.ts";
import { withChange } from "./edits.ts";
import { fixTool } from "./fix-tool.ts";
import { writeFixes } from "./write.ts";

const [STRING, INTEGER, NULL] = [{ type: "string" }, { type: "integer" }, { type: "null" }];
const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const ref = (name) => ({ $ref: `#/$defs/${name}` });
const json = JSON.stringify;

async function fixText(text, options = {}) {
  const results = [];
  for (const tool of readCatalog(text).tools) results.push(await fixTool(tool, options));
  const written = await writeFixes(
    text,
    new Map(results.map(({ tool }, index) => [index, tool])),
    options.cause,
  );
  return { text: written.text, reasons: results.flatMap(({ left }) => left.map(adviceText)) };
}

async function problemsOf(text, options = {}) {
  return (await analyze(readCatalog(text), options)).findings.filter(({ severity }) => severity !== "info");
}

function toolWithRefs(count) {
  const each = (make) => Object.fromEntries(Array.from({ length: count }, (_, i) => [`p${i}`, make(i)]));
  const $defs = each(() => object({ x: STRING }));
  return {
    name: "t",
    inputSchema: object(
      each((i) => ref(`p${i}`)),
      { $defs },
    ),
  };
}

describe("changes nothing else", () => {
  test("an inlined definition keeps its digits and its quotes", async () => {
    const definition = (indent) =>
      [
        "type: object",
        "properties:",
        "  n: {type: integer, maximum: 9223372036854775807}",
        '  a: {type: string, enum: ["yes", "no"]} # asked',
      ]
        .map((line) => `${indent}${line}\n`)
        .join("");
    const head = "name: t\ninputSchema:\n  type: object\n  properties:\n    v:\n";
    const text = `${head}      $ref: "#/$defs/V"\n  $defs:\n    V:\n${definition("      ")}`;
    expect((await fixText(text)).text).toBe(head + definition("      "));
  });

  test("branches whose numbers round to the same are not merged", async () => {
    const branch = (digits) => `{"type":"integer","const":${digits}}`;
    const v = `{"anyOf":[${branch("9007199254740993")},${branch("9007199254740992")}]}`;
    const { text } = await fixText(`{"name":"t","inputSchema":{"type":"object","properties":{"v":${v}}}}`, {
      clients: ["type-hint"],
    });
    expect(text).toContain(v.slice(1));
  });

  test.each([undefined, ["vscode"]])(
    "a Gemini list stays valid for Gemini, for the clients %j",
    async (clients) => {
      const list = (v) =>
        json({ functionDeclarations: [{ name: "t", parameters: { type: "OBJECT", properties: { v } } }] });
      const union = list({ anyOf: [{ type: "INTEGER" }, { type: "STRING" }] });
      const { text, reasons } = await fixText(union, { clients });
      expect(text).toBe(union);
      expect(reasons.join()).toContain("suits both VS Code (Claude) and Gemini API");
      const nullable = await fixText(list({ type: ["INTEGER", "NULL"] }));
      expect(nullable.text).toBe(list({ type: "INTEGER", nullable: true }));
    },
  );

  test("200 `$ref`s are all inlined, with no more trials than 20 take", async () => {
    const trials = [];
    for (const count of [20, 200]) {
      const none = getConverter("none");
      const host = vi.fn(none.host);
      const { tool, left } = await fixTool(toolWithRefs(count), { converter: { ...none, host } });
      expect(json(tool)).not.toMatch(/\$ref|\$defs/);
      expect(left.filter(({ cause }) => cause !== "large-schema")).toEqual([]);
      trials.push(host.mock.calls.length);
    }
    expect(trials[1]).toBeLessThanOrEqual(trials[0]);
  });

  test("keeps what it achieved when time runs out", async () => {
    const none = getConverter("none");
    let clock = 0;
    const now = vi.spyOn(performance, "now").mockImplementation(() => clock);
    const host = (...given) => {
      clock += 1;
      return none.host(...given);
    };
    const tool = {
      name: "t",
      inputSchema: object({ a: { type: "array" }, b: ref("T") }, { $defs: { T: object({ x: STRING }) } }),
    };
    const whole = await fixTool(tool, { converter: { ...none, host } });
    const cut = await fixTool(tool, { converter: { ...none, host }, timeLimit: 3 });
    now.mockRestore();
    expect(cut.applied).toEqual(whole.applied.slice(0, 1));
    expect(cut.left.map(adviceText)).toContainEqual(expect.stringContaining("Time ran out"));
  });

  test("a problem that a blocked client kept hidden is not attributed to the patch", async () => {
    const tool = { name: "t", inputSchema: object({ a: { type: "array" }, n: { anyOf: [INTEGER, NULL] } }) };
    const findings = (await problemsOf(json(tool))).filter(
      ({ cause, severity }) => cause === "array-without-items" && severity === "error",
    );
    expect(findings.map(({ client }) => client)).toContain("vscode");
    for (const finding of findings) {
      expect(withChange(tool, finding.fix).inputSchema.properties).toEqual({
        ...tool.inputSchema.properties,
        a: { type: "array", items: {} },
      });
    }
  });
});

describe("reaches the whole tool", () => {
  const inputSchema = object({ a: STRING });

  test("fixes the members of tools and of the list", async () => {
    const invalid = {
      description: null,
      annotations: { readOnlyHint: "true", title: null },
      outputSchema: null,
      _meta: [],
    };
    const tools = [
      { name: "a", inputSchema, annotations: null },
      { name: "b", inputSchema, ...invalid },
    ];
    const { text } = await fixText(json({ tools, nextCursor: null }));
    expect(text).toBe(
      json({
        tools: [
          { name: "a", inputSchema },
          { name: "b", inputSchema, annotations: { readOnlyHint: true }, _meta: {} },
        ],
      }),
    );
    expect(await problemsOf(text)).toEqual([]);
    const { causes } = await analyze(readCatalog(json({ tools, nextCursor: null })));
    expect(causes[0]).toMatchObject({ id: "malformed-member", fix: "safe", fixes: { safe: 3 } });
  });

  test("fixes an output schema that a client rejects", async () => {
    const tool = (v) => json({ name: "t", inputSchema, outputSchema: object({ v }) });
    expect((await fixText(tool(true))).text).toBe(tool({}));
  });

  test("removes unused definitions, and with a cause given does nothing else", async () => {
    const tool = ($defs) =>
      json({ name: "t", annotations: null, inputSchema: object({ a: ref("A") }, { $defs }) });
    const text = tool({ A: STRING, B: ref("C"), C: INTEGER });
    expect((await fixText(text, { cause: "unused-definitions" })).text).toBe(tool({ A: STRING }));
    expect((await fixText(text, { clients: ["spec"] })).text).not.toContain('"C"');
  });

  test.each(["#/definitions/User", "#/components/schemas/User", "#/$defs/user", "#/$defs/Usr"])(
    "keeps the definition that the dangling %s is meant for, and offers it if the name is the same",
    async ($ref) => {
      const tool = (a) => json({ name: "t", inputSchema: object({ a }, { $defs: { User: STRING } }) });
      const text = tool({ $ref });
      expect((await fixText(text)).text).toBe(text);
      const unsafe = await fixText(text, { clients: ["spec"], unsafe: true });
      expect(unsafe.text).toBe($ref.endsWith("Usr") ? text : tool(ref("User")));
    },
  );
});

describe("one schema for all", () => {
  test("joins two patches where neither is enough", async () => {
    const tool = (v) => json({ name: "t", inputSchema: object({ v }) });
    const { text } = await fixText(tool({ type: "string", const: "a", uniqueItems: false }), {
      clients: ["gemini", "vscode"],
    });
    expect(text).toBe(tool({ type: "string", enum: ["a"] }));
  });

  test("a problem that only moves with its branch is no conflict", async () => {
    const tool = (v) => json({ name: "t", inputSchema: object({ v }, { additionalProperties: false }) });
    const { text } = await fixText(tool({ anyOf: [{ type: "object" }, NULL] }), {
      clients: ["type-hint", "anthropic-strict"],
    });
    expect(text).toBe(tool({ type: ["object", "null"] }));
  });

  test.each([
    ["langchain-anthropic", { ...STRING, nullable: true }, { type: ["string", "null"] }],
    ["gemini", { allOf: [STRING], title: "V" }, { ...STRING, title: "V" }],
    ["gemini", { ...INTEGER, exclusiveMinimum: 0 }, { ...INTEGER, minimum: 1 }],
    ["anthropic", { type: "object", properties: [], required: null }, object({})],
  ])("for %s rewrites %j", async (client, before, after) => {
    const tool = (v) => json({ name: "t", inputSchema: object({ v }) });
    expect((await fixText(tool(before), { clients: [client] })).text).toBe(tool(after));
  });

  test("where two clients conflict, only the unsafe fix that suits both is applied, and only on request", async () => {
    const tool = (v) => json({ name: "t", inputSchema: object({ v }) });
    const [text, clients] = [tool({ type: ["integer", "null"] }), ["gemini", "vscode"]];
    expect(await fixText(text, { clients })).toEqual({
      text,
      reasons: [expect.stringMatching(/^Take null out/)],
    });
    expect(await fixText(text, { clients, unsafe: true })).toEqual({ text: tool(INTEGER), reasons: [] });
  });
});

test("a second patch removes the side effect of the first", async () => {
  const { applied, left } = await fixTool({ name: "t", inputSchema: {} }, { clients: ["spec", "openai"] });
  expect(applied).toMatchObject([{ id: "add-type+empty-properties", safety: "safe", sideEffect: null }]);
  expect(left).toEqual([]);
});
