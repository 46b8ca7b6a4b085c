import { describe, expect, test } from "vitest";
import * as z from "zod";
import { generatorOf } from "../../catalog/generator.ts";
import { readCatalog } from "../../catalog/read.ts";
import { snapshotText } from "../../catalog/snapshot.ts";
import { hostTool } from "../../hosts/servers/host.ts";
import { analyze, simulate } from "../../run/library.ts";

const NULL = { type: "null" };
const PAIR = {
  type: "array",
  prefixItems: [{ type: "number" }, { type: "number" }],
  minItems: 2,
  maxItems: 2,
};
const POINT = { type: "object", properties: { n: { type: "integer" } }, required: ["n"] };
const optional = (schema) => ({ anyOf: [schema, NULL], default: null });
const toolWith = (x, root = {}, more = {}) => ({
  name: "find",
  description: "Finds.",
  inputSchema: { type: "object", properties: { x }, ...root },
  ...more,
});
const official = (x) => toolWith(x, { title: "findArguments" });
const fastmcp = (x) => toolWith(x, { additionalProperties: false }, { extras: { _meta: { fastmcp: {} } } });
const catalogOf = (tool) => ({ format: "", tools: [tool], problems: [] });
const problemsOf = async (tool, clients?) =>
  (await analyze(catalogOf(tool), { clients })).findings.filter(({ severity }) => severity !== "info");
const $schema = "https://json-schema.org/draft/2020-12/schema";

test.each([
  ["pydantic", official({})],
  ["pydantic", fastmcp({})],
  ["pydantic", toolWith(optional({ type: "string" }))],
  ["zod", toolWith(optional({ type: "string" }), { $schema })],
  ["schemars", toolWith({ type: "integer", format: "uint32" }, { $schema, title: "Find" })],
  ["jsonschema-go", toolWith({ type: ["null", "string"] }, { additionalProperties: false })],
  [undefined, toolWith({ type: ["string", "null"] }, { additionalProperties: false })],
  [undefined, toolWith(optional({ type: "string", enum: ["a"] }))],
  [undefined, toolWith({ anyOf: [POINT, NULL] }, { title: "FindArguments" })],
  [undefined, toolWith({ anyOf: [POINT, NULL] }, { additionalProperties: false })],
  [undefined, toolWith({ type: "string" }, { $schema, title: "Find" })],
])("recognises %s, also in a snapshot, case %#", (generator, tool) => {
  expect(generatorOf(tool)).toBe(generator);
  expect(generatorOf(readCatalog(snapshotText(catalogOf(tool))).tools[0])).toBe(generator);
});

test("a tool without marks takes the library of the tools with its kind of root, unless they differ", () => {
  const closed = (x) => toolWith(x, { additionalProperties: false });
  const [plain, python, go] = [POINT, optional(POINT), { type: ["null", "string"] }].map(closed);
  const likely = (...tools) => readCatalog(JSON.stringify({ tools })).tools[0].likelyGenerator;
  expect(likely(plain, python)).toBe("pydantic");
  expect(likely(plain, go)).toBe("jsonschema-go");
  expect(likely(plain, python, go)).toBeUndefined();
  expect(likely(toolWith(POINT), python)).toBeUndefined();
  expect(likely(toolWith(POINT, { $schema, additionalProperties: false }), python)).toBeUndefined();
});

describe("pydantic", () => {
  test.each([
    [{ ...PAIR, default: [0, 1] }, "x: Annotated[list[float], Field(min_length=2, max_length=2)] = [0, 1]"],
    [
      { ...optional(POINT), description: "At." },
      "x: Annotated[T | SkipJsonSchema[None], Field(description=DESCRIPTION)] = Field(default_factory=lambda: None)",
    ],
    [
      { type: "array", items: PAIR },
      "x: list[Annotated[list[float], Field(min_length=2, max_length=2)]] = DEFAULT",
    ],
    [optional(POINT), "x: T | SkipJsonSchema[None] = Field(default_factory=lambda: None)"],
  ])("prints the fix as an annotation, case %#", async (schema, code) => {
    const advice = (await problemsOf(fastmcp(schema))).map((finding) => finding.advice);
    expect(advice).toContainEqual(expect.stringContaining(`In Python, write \`${code}\``));
  });

  test("the declaration keeps a description and a default, and names them", async () => {
    const x = { anyOf: [{ type: "string" }, NULL], description: "A name." };
    const adviceOf = async (root, more = {}) =>
      (await problemsOf(toolWith({ ...x, ...more }, { title: "findArguments", ...root }), ["vscode"]))[0]
        .advice;
    const code = 'x: Annotated[T, WithJsonSchema({"type": ["string", "null"], "description": DESCRIPTION})]';
    expect(await adviceOf({ required: ["x"] })).toContain(`\`${code}\``);
    expect(await adviceOf({}, { default: null })).toContain(`\`${code} = None\``);
    expect(await adviceOf({})).toContain(
      `\`${code} = DEFAULT\`, where \`T\` is its present type, \`DESCRIPTION\` is its present description and \`DEFAULT\` is its present default.`,
    );
  });

  describe("a model with a `Decimal` and a tuple", () => {
    const pattern = "^(?!^[-+.]*$)[+-]?0*\\d*\\.?\\d*$";
    const price = { anyOf: [{ type: "number" }, { type: "string", pattern }] };
    const Item = { type: "object", properties: { size: PAIR, price }, required: ["price"] };
    const codesOf = (findings) => new Set(findings.flatMap(({ idiom }) => idiom?.code ?? []));

    test("a problem that the tuple only hid blocks no fix", async () => {
      const tool = toolWith({ $ref: "#/$defs/Item" }, { title: "findArguments", $defs: { Item } });
      const findings = await problemsOf(tool);
      expect(findings.filter(({ fix }) => !fix)).toEqual([]);
      expect(findings.find(({ cause }) => cause === "array-without-items").fix.safety).toBe("safe");
    });

    test("an unsafe fix gets one annotation for the parameter, says so, and is never cut", async () => {
      const findings = await problemsOf(official(price));
      const unsafe = findings.filter(({ fix }) => fix.safety === "unsafe");
      const [code, ...others] = codesOf(unsafe);
      expect(new Set(findings.map(({ cause }) => cause)).size).toBeGreaterThan(1);
      expect(others).toEqual([]);
      for (const { advice } of unsafe) expect(advice).toContain(`\`${code}\``);
      expect(unsafe[0].advice).toContain("also makes this property's other fixes");
      const safe = findings.find(({ fix }) => fix.safety === "safe");
      expect(safe.idiom.code).toContain('"pattern": ');
    });
  });

  test("no advice is in zod, and a fix still says that a newer client helps", async () => {
    const tool = toolWith({ type: "string", default: null }, { title: "findArguments", required: ["y"] });
    const advice = (await analyze(catalogOf(tool))).findings.map((each) => each.advice).join("\n");
    expect(advice).toContain("add `| SkipJsonSchema[None]`");
    expect(advice).toMatch(/Remove `default: null`.*upgrade Claude Desktop/);
    expect(advice).not.toContain("`z.");
  });

  test("never advises a union for a value with no type", async () => {
    const [finding] = await problemsOf({
      ...fastmcp({}),
      inputSchema: { ...fastmcp({}).inputSchema, required: ["x"] },
    });
    expect(finding.advice).toMatch(/^In Python: Annotate it with one type/);
  });

  test("JSON text harms only a server that does not read it", async () => {
    const rulesOf = async (tool) => (await problemsOf(tool)).map(({ rule }) => rule);
    for (const [schema, rule] of [
      [optional({ type: "integer" }), "claude-code/null-as-string"],
      [optional(POINT), "claude-desktop/union-erased"],
    ]) {
      expect(await rulesOf(fastmcp(schema))).toContain(rule);
      expect(await rulesOf(official(schema))).not.toContain(rule);
    }
    const call = { tool: "find", client: "claude-desktop", args: { x: { n: 1 } } };
    expect(await simulate(catalogOf(official(optional(POINT))), call)).toMatchObject({
      outcome: "delivered",
      sent: { x: '{"n":1}' },
    });
    expect(await simulate(catalogOf(fastmcp(optional(POINT))), call)).toMatchObject({ outcome: "rejected" });
  });

  test("a number as text arrives as a number", async () => {
    const { message } = await simulate(catalogOf(fastmcp({ type: "integer" })), {
      tool: "find",
      client: "spec",
      args: { x: "5" },
    });
    expect(message).toBe("pydantic turns `x` into an integer.");
  });
});

describe.each([1, 2])("zod through SDK %i", (sdk) => {
  const publish = async (code) => {
    const x = new Function("z", `return ${code}`)(z);
    return (await hostTool(toolWith({}), z.object({ x }), sdk)).published;
  };

  test.each([
    ["z.tuple([z.number(), z.number()])", "openai"],
    ["z.tuple([z.int(), z.int()]).optional()", "openai"],
    ["z.array(z.string().max(3)).nullish()", "claude-desktop"],
    ["z.literal([1, 2, 3]).default(1)", "opencode-google"],
  ])("the zod for %s publishes a schema without the finding", async (present, client) => {
    const advised = (await problemsOf(await publish(present), [client])).filter(({ idiom }) => idiom);
    expect(advised).not.toEqual([]);
    for (const { idiom, rule } of advised) {
      const left = await problemsOf(await publish(idiom.code.replace("x: ", "")), [client]);
      expect(left.map((each) => each.rule)).not.toContain(rule);
    }
  });
});

test("Rust and Go get the construct, and the advice says that it was not tried", async () => {
  const go = toolWith(
    { type: ["null", "array"], items: { type: "string" } },
    { additionalProperties: false },
  );
  const rust = toolWith({ type: ["array", "null"], items: { type: "string" } }, { $schema, title: "Find" });
  expect((await problemsOf(go))[0].advice).toContain("In Go (not tried): A pointer");
  expect((await problemsOf(rust))[0].advice).toContain("In Rust (not tried): schemars publishes `Option<T>`");
});

test("a safe fix never shows the code of an unsafe fix of the same property", async () => {
  const findings = await problemsOf(toolWith({ type: "array" }, { $schema }));
  const codesOf = (safety) =>
    findings.filter(({ fix }) => fix?.safety === safety).map(({ idiom }) => idiom?.code);
  expect(new Set(codesOf("safe"))).toEqual(new Set([undefined]));
  expect(codesOf("unsafe")).toContain("x: z.array(z.string()).optional()");
});
