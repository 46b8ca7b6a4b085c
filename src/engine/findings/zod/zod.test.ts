import { McpServer as Server1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer as Server2 } from "@modelcontextprotocol/server";
import { describe, expect, test, vi } from "vitest";
import * as z4 from "zod";
import * as z3 from "zod/v3";
import { ALL_CLIENTS } from "../../clients/ids.ts";
import { validatorsOf } from "../../hosts/observed/validators.ts";
import { checkServer } from "../../run/library.ts";
import { matchFindings } from "../identity.ts";

const SETUPS = {
  "1/3": [Server1, z3],
  "1/4": [Server1, z4],
  "2/3": [Server2, z3],
  "2/4": [Server2, z4],
};
const ALL = ["1/3", "1/4", "2/4"];
const ZOD_4 = ["1/4", "2/4"];
const handler = vi.fn();

/** `setup` is the SDK's major version and zod's; `config` is the source of a tool's configuration. */
async function findingsOf(setup, config, clients) {
  const [Server, z] = SETUPS[setup];
  const server = new Server({ name: "test", version: "1" });
  server.registerTool("tool", new Function("z", `return { description: "Does it.", ${config} }`)(z), handler);
  const { findings } = await checkServer(server, { clients });
  expect(handler).not.toHaveBeenCalled();
  return findings;
}

const property = (zod) => `inputSchema: { value: ${zod} }`;
const result = (zod) => `outputSchema: { value: ${zod} }`;
const input = (zod) => `inputSchema: ${zod}`;
const output = (zod) => `outputSchema: ${zod}`;

const replace = (advised) => advised;
const append = (advised, before) => before + advised;
const filled = (text) => (advised, before) => advised.replace("…", text ?? before);
const describedToo = (advised, before) => before.replace(/describe\("[^"]*"/, `$& + " " + ${advised}`);
const onto = (start) => (advised) => start + advised;

const BRANCHES = 'z.object({ by: z.literal("id"), id: z.string() }), z.object({ by: z.literal("all") })';
const UNION = `z.discriminatedUnion("by", [${BRANCHES}])`;
const MERGED = 'by: z.enum(["id", "all"]), id: z.string().optional()';
const SHAPE = "{ a: z.string().optional(), b: z.string().optional() }";
const EITHER = `z.object(${SHAPE}).refine((v) => v.a || v.b, "Needs one target")`;

// Cause, setups, where the zod stands, the zod, how the advice's first code span is applied, and the client that minds.
const FAULTS = [
  ["keys-stripped", ALL, property, "z.object({})", replace],
  ["keys-stripped", ALL, property, "z.array(z.object({}).optional())", (advised) => `z.array(${advised})`],
  ["closed-output", ALL, output, "{ count: z.number() }", filled()],
  ["keys-stripped", ALL, result, "z.object({})", replace],
  ["unpublishable", ZOD_4, property, "z.coerce.date()", replace],
  ["unpublishable", ZOD_4, property, "z.bigint()", replace],
  ["unpublishable", ZOD_4, property, "z.set(z.string())", replace],
  ["unpublishable", ZOD_4, property, "z.map(z.string(), z.string())", replace],
  ["unpublishable", ZOD_4, property, "z.instanceof(URL)", replace],
  ["unpublishable", ZOD_4, property, "z.undefined()", replace],
  ["unpublishable", ZOD_4, result, "z.date()", replace],
  ["unpublishable", ZOD_4, result, "z.number().transform(String)", append],
  ["unpublishable", ["2/4"], input, "z.array(z.string())", filled()],
  ["not-json", ["1/3"], property, "z.date()", replace],
  ["not-json", ["1/3"], property, "z.bigint().optional()", replace],
  ["not-json", ["1/3"], property, "z.set(z.string())", replace],
  ["root-emptied", ["1/3", "1/4"], input, UNION, filled(MERGED)],
  ["open-object", ALL, property, "z.record(z.string(), z.string())", replace, "mastra-openai"],
  [
    "untyped",
    ["1/3"],
    property,
    "z.object({ a: z.string() }).and(z.object({ b: z.string() }))",
    (advised) => `((other) => z.object({ a: z.string() })${advised})(z.object({ b: z.string() }))`,
    "type-hint",
  ],
  [
    "ref-into-properties",
    ["1/3"],
    input,
    "((point) => ({ from: point, to: point }))(z.object({ x: z.number() }))",
    (advised) =>
      `((point) => ({ from: point(), to: point() }))(${advised.replace("…", "z.object({ x: z.number() })")})`,
    "mastra-google",
  ],
  ["root-emptied", ["1/3"], input, EITHER, filled(SHAPE)],
  ["root-emptied", ["1/3", "1/4"], input, `z.object(${SHAPE}).transform((v) => v)`, filled(SHAPE)],
  [
    "root-emptied",
    ["1/3", "1/4"],
    input,
    `z.object(${SHAPE}).and(z.object({ c: z.string() }))`,
    (advised) => `((other) => z.object(${SHAPE})${advised})(z.object({ c: z.string() }))`,
  ],
  ["root-union", ["2/4"], input, UNION, filled(MERGED)],
  ["output-not-object", ["1/3", "1/4"], output, "z.array(z.string())", filled()],
  ["hidden-rule", ALL, property, 'z.number().refine((n) => n % 2 === 0, "Must be even")', append],
  ["hidden-rule", ALL, property, 'z.string().refine((s) => s.startsWith("usr_"))', append],
  [
    "hidden-rule",
    ALL,
    property,
    'z.string().describe("The user").refine((s) => s.startsWith("u_"), "Has the prefix u_")',
    describedToo,
  ],
  [
    "hidden-rule",
    ALL,
    property,
    'z.string().describe("Branch name").refine((s) => s.startsWith("feat/"), "Branch name must start with feat/")',
    describedToo,
  ],
  ["hidden-rule", ALL, property, "z.string().pipe(z.string().min(400))", append],
  ["hidden-rule", ALL, property, "z.string().transform((text) => JSON.parse(text))", append],
  ["hidden-rule", ALL, property, EITHER, append],
  ["hidden-rule", ZOD_4, input, EITHER, (advised, before) => `${before}, description: ${advised}`],
  [
    "default-ignored",
    ["1/3"],
    property,
    "z.number().default(3).optional()",
    (advised, before) => before.replace(advised, ""),
  ],
  ["untyped", ALL, property, "z.any()", replace],
  ["untyped", ALL, property, "z.union([z.string(), z.array(z.string())])", filled("z.string()"), "type-hint"],
  ["nullable-union", ZOD_4, property, "z.number().int().nullable()", onto("z.number().int()")],
  ["type-list", ALL, property, "z.number().nullable()", onto("z.number()"), "claude-desktop"],
  ["type-list", ALL, property, "z.union([z.string(), z.number()])", replace, "gemini"],
  [
    "untyped-union",
    ZOD_4,
    property,
    'z.union([z.literal("a"), z.literal("b")])',
    filled('"a", "b"'),
    "claude-desktop",
  ],
  ["untyped-union", ALL, property, UNION, filled(MERGED), "claude-desktop"],
  [
    "untyped-union",
    ALL,
    property,
    "z.union([z.string(), z.object({ id: z.string() })])",
    onto("z.string()"),
    "claude-desktop",
  ],
  ["tuple", ["1/3", "1/4"], property, "z.tuple([z.number(), z.number()])", filled("z.number()")],
  [
    "tuple",
    ["1/3", "1/4"],
    property,
    "z.tuple([z.string(), z.number()])",
    filled("name: z.string(), size: z.number()"),
  ],
  ["array-without-items", ["1/3"], property, "z.array(z.any())", replace],
  [
    "unfollowed-ref",
    ["1/3"],
    input,
    "((point) => ({ from: point, to: point }))(z.object({ x: z.number() }))",
    (advised) =>
      `((point) => ({ from: point(), to: point() }))(${advised.replace("…", "z.object({ x: z.number() })")})`,
  ],
  [
    "unfollowed-ref",
    ZOD_4,
    property,
    "z.object({ x: z.number() }).meta({ id: crypto.randomUUID() })",
    onto("z.object({ x: z.number() })"),
    "claude-desktop",
  ],
  [
    "unfollowed-ref",
    ["1/3"],
    property,
    "(() => { const node = z.object({ next: z.lazy(() => node).optional() }); return node; })()",
    (advised) => `z.object({ next: ${advised}.optional() })`,
  ],
  [
    "non-string-enum",
    ["1/3"],
    property,
    "z.union([z.literal(1), z.literal(2)])",
    (advised) => `z.number()${advised.slice(10).replace("…", 1).replace("…", 2)}`,
  ],
  [
    "overlapping-branches",
    ZOD_4,
    property,
    "z.xor([z.object({ a: z.string() }), z.object({ a: z.string(), b: z.string() })])",
    (advised, before) => advised.replace("…", before.slice(6, -1)),
  ],
  ["optional-with-default", ALL, property, 'z.string().default("a")', onto("z.string()"), "claude-desktop"],
  [
    "invalid-default",
    ALL,
    property,
    "z.number().min(3).default(1)",
    (advised) => `z.number().min(3)${advised.replace("…", "3")}`,
  ],
  ["strict-mode", ZOD_4, input, "{ name: z.string() }", filled(), "anthropic-strict"],
  ["strict-mode", ["1/3"], property, "z.record(z.string(), z.string())", replace, "anthropic-strict"],
];

describe.each(FAULTS)("%s", (cause, setups, at, zod, apply, client) => {
  test.each(setups)(`in ${zod}, on %s, goes when its advice is applied`, async (setup) => {
    const clients = client && [client];
    const before = await findingsOf(setup, at(zod), clients);
    const finding = before.find((each) => each.cause === cause);
    expect(finding).toMatchObject({ hasZodAdvice: true });

    const [, advised] = finding.advice.split("`");
    const after = await findingsOf(setup, at(apply(advised, zod)), clients);
    // An output schema that SDK 1.x begins to publish is draft-07, so there the advice has to warn.
    const isWarnedOf = (rule) =>
      rule === "claude-desktop/output-draft7" && finding.advice.includes("Claude Desktop");
    const isNew = ({ rule, severity }) =>
      !isWarnedOf(rule) && severity !== "info" && !before.some((old) => old.rule === rule);
    expect(after.filter((each) => each.cause === cause || isNew(each))).toEqual([]);
  });
});

// Gemini rejects the `$schema` that the SDK adds to every tool too, which no zod changes.
test.each([
  ['z.literal("a")', filled('"a"')],
  ["z.xor([z.string().max(2), z.array(z.string())])", filled("z.string().max(2), z.array(z.string())")],
  ["z.record(z.string(), z.string())", filled("z.string()")],
  ["z.number().positive()", (advised) => `z.number()${advised.replace("…", "1")}`],
  ["z.number().negative()", (advised) => `z.number()${advised.replace("…", "-1")}`],
])("the keyword that Gemini rejects in %s goes when its advice is applied", async (zod, apply) => {
  const advised = async (each) =>
    (await findingsOf("1/4", property(each), ["gemini"])).filter(({ hasZodAdvice }) => hasZodAdvice);
  const [finding] = await advised(zod);
  expect(finding.cause).toBe("unsupported-keyword");
  expect(await advised(apply(finding.advice.split("`")[1]))).toEqual([]);
});

test.each(ALL)("on %s, the advice for null does not bring the opposite advice", async (setup) => {
  const withSort = (zod) => input(`{ query: z.string(), sort: ${zod} }`);
  const [note] = await findingsOf(setup, withSort("z.string().max(50).optional()"), ["spec"]);
  const advised = note.advice.split("`")[1].replace("schema", "z.string().max(50)");
  const after = await findingsOf(setup, withSort(advised));
  expect(after.filter(({ severity }) => severity !== "info")).toEqual([]);
  const [, z] = SETUPS[setup];
  expect(new Function("z", `return z.object({ sort: ${advised} })`)(z).parse({ sort: null })).toEqual({});
});

test.each(ALL)("on %s, the advice for an empty object adds an error in no client", async (setup) => {
  const findings = (zod) => findingsOf(setup, property(`${zod}.optional()`), ALL_CLIENTS);
  const before = await findings("z.object({})");
  const advised = before.find(({ cause }) => cause === "keys-stripped").advice.split("`")[1];
  const errors = (await findings(advised)).filter(({ severity }) => severity === "error");
  expect(matchFindings(errors, before).fresh.map((each) => each.client + each.message)).toEqual([]);
});

test("the advice for a draft-07 output schema works on SDK 1.x, except for the tuple that it names", async () => {
  const problems = async (zod) =>
    (await findingsOf("1/4", output(zod))).filter(({ severity }) => severity !== "info");
  const plain = "z.object({ count: z.number() })";
  const [{ cause, advice }] = await problems(plain);
  const meta = advice.split("`").find((span) => span.startsWith(".meta("));
  expect([cause, await problems(plain + meta)]).toEqual(["dialect", []]);
  expect(advice).toContain("`z.tuple()`");
  expect(await problems(`z.object({ at: z.tuple([z.number()]) })${meta}`)).not.toEqual([]);
});

test("the advice for a closed output says what to do with a raw shape", async () => {
  const { advice } = (await findingsOf("1/4", result("z.number()"))).find(
    ({ cause }) => cause === "closed-output",
  );
  expect(advice).toContain("A raw shape becomes `z.looseObject({ … })`.");
});

test("the advice for a root union keeps its validation", async () => {
  const { advice } = (await findingsOf("1/4", input(UNION))).find(({ cause }) => cause === "root-emptied");
  expect(advice).toMatch(/every branch requires as required.*the old union in the handler/);
});

test("the advice for a union does not assume a tag", async () => {
  const untagged = "z.union([z.object({ id: z.string() }), z.object({ url: z.string() })])";
  const findings = await findingsOf("1/4", property(untagged), ["claude-desktop"]);
  expect(findings.find(({ cause }) => cause === "untyped-union").advice).toContain("tag if they have one");
});

test("a message that only calls a value invalid is not advised as its description", async () => {
  const zod = 'z.string().refine((text) => text.startsWith("#"), "Invalid color.")';
  const [{ advice }] = await findingsOf("1/4", property(zod), ["spec"]);
  expect(advice).toContain('`.describe("…")`');
});

test.each(ALL)("on %s, a client's example call passes the refinements of other arguments", async (setup) => {
  const shape = `z.object({ first: ${EITHER}, target: ${UNION}, last: ${EITHER} })`;
  const findings = await findingsOf(setup, input(`${shape}.shape`), ["claude-desktop"]);
  const { witness } = findings.find(({ rule }) => rule === "claude-desktop/union-erased");
  expect(new Function("z", `return ${shape}`)(SETUPS[setup][1]).safeParse(witness).error).toBeUndefined();
});

test.each(ALL)("on %s, no client is blamed for a refinement that no sample passes", async (setup) => {
  const shape = 'z.object({ id: z.string().refine((id) => id.startsWith("x-")), meta: z.any() }).shape';
  const findings = await findingsOf(setup, input(shape), ["claude-code", "claude-desktop"]);
  const ofClients = findings.filter(({ client }) => client);
  expect(ofClients.map(({ rule }) => rule)).toContain("claude-code/typeless-parsed");
  for (const finding of ofClients) {
    expect(finding).toMatchObject({ severity: "warning", witness: null });
    expect(finding.message).not.toContain("rejects");
  }
});

test("zod 3 on SDK 2.x is told to move to zod 4", async () => {
  const config = input("z.object({ name: z.string() })");
  expect(await findingsOf("2/3", config)).toMatchObject([
    { rule: "zod/list-fails", severity: "error", advice: expect.stringContaining("zod/v4") },
  ]);
  expect(await findingsOf("2/4", config)).toEqual([]);
});

test("`.nullable()` gets one advice, however zod spells it", async () => {
  const advice = new Set();
  for (const zod of ["z.number().nullable()", "z.number().int().nullable()"]) {
    for (const finding of await findingsOf("1/4", property(zod), [
      "claude-code",
      "claude-desktop",
      "type-hint",
    ]))
      if (finding.severity !== "info") advice.add(finding.advice);
  }
  expect([...advice]).toEqual([expect.stringContaining("`.optional()` in place of `.nullable()`")]);
});

describe.each(ALL)("on %s", (setup) => {
  test.each([
    "",
    input("{}"),
    input("z.object({})"),
    input("{ params: z.object({}) }"),
    `description: "Give either end.", ${property(EITHER.replace("Needs one target", "Either a or b must be provided"))}`,
    property("z.object({}).passthrough()"),
    property("z.object({}).strict()"),
    property("z.union([z.record(z.string(), z.string()), z.object({})])"),
    property("z.string().transform((text) => text.length)"),
    property("z.string().trim().toLowerCase()"),
    property("z.coerce.number()"),
    input("((point) => ({ from: point, to: point }))(z.object({ x: z.number() }))"),
    property("(() => { const node = z.object({ next: z.lazy(() => node).optional() }); return node; })()"),
    output(
      "((point) => z.object({ from: point, to: point }).passthrough())(z.object({ x: z.number() }).passthrough())",
    ),
    property("z.number().optional().default(3)"),
    property("z.string().email().url().optional()"),
    property('z.number().refine((n) => n % 2 === 0, "Must be even").describe("An even number")'),
    property(
      'z.array(z.string().refine((s) => s.startsWith("/"), "Not absolute")).describe("Absolute paths")',
    ),
    property(
      'z.object({ a: z.string().optional().describe("Give this or b"), b: z.string().optional() }).refine((v) => v.a || v.b)',
    ),
    output("z.object({ value: z.string().refine((s) => s.length > 3) }).passthrough()"),
  ])("the sound tool { %s } gets no finding of zod's", async (config) => {
    const findings = await findingsOf(setup, config, ["spec"]);
    expect(findings).toEqual([]);
  });

  test("a description is compared with a refinement's message, unless that is zod's own", async () => {
    const findingsWith = (message) =>
      findingsOf(setup, property(`z.string().refine((s) => s[0] === "u", ${message}).describe("Who")`), [
        "spec",
      ]);
    expect(await findingsWith('"Needs a prefix"')).toMatchObject([
      { rule: "zod/hidden-rule", severity: "info" },
    ]);
    expect(await findingsWith("undefined")).toEqual([]);
  });

  test("the advised description does not hold the value that was tried", async () => {
    const zod =
      'z.string().superRefine((s, c) => c.addIssue({ code: "custom", message: s + " is no shelf mark" }))';
    const [{ advice }] = await findingsOf(setup, property(zod), ["spec"]);
    expect(advice).toContain('.describe("… is no shelf mark")');
  });

  test("a server that mends stringified values is not told that they break calls", async () => {
    const mending =
      'z.preprocess((v) => (typeof v === "string" && /^[[{\\dtfn-]/.test(v) ? JSON.parse(v) : v), z.any())';
    const errors = async (zod) =>
      (await findingsOf(setup, property(zod), ["claude-code@2.1.233"])).filter(
        ({ severity }) => severity === "error",
      );
    expect(await errors("z.any()")).not.toEqual([]);
    expect(await errors(mending)).toEqual([]);
  });
});

test("a client's change is no problem where the server's own transform makes the same", async () => {
  const either = "z.union([z.boolean(), z.string().max(5)])";
  const errors = async (zod) =>
    (await findingsOf("1/4", property(zod), ["vscode"])).filter(({ severity }) => severity !== "info");
  expect(await errors(either)).toMatchObject([{ rule: "vscode/union-coerced" }]);
  expect(await errors(`${either}.transform((v) => String(v) === "true")`)).toEqual([]);
});

test("a tool that fails the list is named, and the others are still checked", async () => {
  const server = new Server1({ name: "test", version: "1" });
  server.registerTool("late", { inputSchema: { at: z4.object({ day: z4.date() }) } }, handler);
  server.registerTool("tagged", { inputSchema: { tags: z4.object({}) } }, handler);
  server.registerTool("off", { inputSchema: { at: z4.date() } }, handler).disable();
  expect(await checkServer(server, { clients: ["spec"] })).toMatchObject({
    tools: 2,
    findings: [
      { tool: "late", rule: "zod/list-fails", pointer: "/properties/at/properties/day" },
      { tool: "tagged", rule: "zod/keys-stripped", witness: { tags: { key: "value" } }, outcome: "altered" },
    ],
  });
});

test("SDK 1.x does reject every result of an output schema that it drops", async () => {
  const server = new Server1({ name: "test", version: "1" });
  server.registerTool("tool", { outputSchema: z4.record(z4.string(), z4.string()) }, handler);
  const result = { content: [], structuredContent: { a: "b" } };
  expect(await validatorsOf(server).validateResult({ tool: "tool", result })).toEqual(expect.any(String));
});

test.each([
  ["a shape of zod 4 schemas", { name: z4.string() }],
  ["a whole zod schema", z3.object({ name: z3.string() })],
])("%s, put into a zod 3 object as early SDKs do, is named as such", async (words, given) => {
  const server = new Server1({ name: "test", version: "1" });
  server.registerTool("tool", { inputSchema: z3.object(given) }, handler);
  const { findings } = await checkServer(server);
  expect(findings).toMatchObject([{ rule: "zod/old-sdk", message: expect.stringContaining(words) }]);
});

test("a low-level server is rejected with the reason", async () => {
  const { server } = new Server1({ name: "test", version: "1" });
  await expect(checkServer(server)).rejects.toThrow("holds no zod schemas");
});

test.each(ZOD_4)("every `$ref` of a recursive schema is called recursive, on %s", async (setup) => {
  const zod = "(() => { const node = z.lazy(() => z.object({ and: z.array(node) })); return node; })()";
  const findings = await findingsOf(setup, property(zod), ["opencode-google"]);
  const advice = findings.filter(({ cause }) => cause === "unfollowed-ref").map((each) => each.advice);
  expect([...new Set(advice)]).toEqual([expect.stringContaining("recursive")]);
});
