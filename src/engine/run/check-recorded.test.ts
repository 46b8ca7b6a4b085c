import { McpServer as Server1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer as Server2 } from "@modelcontextprotocol/server";
import { expect, test } from "vitest";
import * as z from "zod";
import { readCatalog } from "../catalog/read.ts";
import { shareable } from "../findings/reproduction.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { observeServer } from "../hosts/observed/observe.ts";
import { validatorsOf } from "../hosts/observed/validators.ts";
import { applyBaseline } from "../report/baseline.ts";
import { reviewReport } from "../report/review-report.ts";
import { analyze, checkServer, explain, simulate } from "./library.ts";
import { review } from "./review.ts";
import { inlineRunner } from "./tasks.ts";

const object = (properties, more) => ({ type: "object", properties, ...more });
const tool = {
  name: "move",
  description: "Moves.",
  inputSchema: object({
    to: { anyOf: [{ allOf: [object({ x: { type: "number" } })] }, { type: "null" }] },
    steps: { type: "integer" },
  }),
  outputSchema: object({ rows: { type: "array", items: object({ id: { type: "integer" } }) } }),
};
const LIST = { id: 0, result: { tools: [tool] } };
const call = (id, args = {}) => ({ id, method: "tools/call", params: { name: "move", arguments: args } });
const answer = (id, rows) => ({
  id,
  result: { content: [{ type: "text", text: JSON.stringify({ rows }) }], structuredContent: { rows } },
});
const logOf = (messages, write = JSON.stringify) =>
  [LIST, ...messages].map((message) => write({ jsonrpc: "2.0", ...message })).join("\n");
const withInput = (log, schema) => log.replace(JSON.stringify(tool.inputSchema), JSON.stringify(schema));
const findingsIn = async (text, clients = ["mcp-sdk-1"]) =>
  (await analyze(readCatalog(text), { clients })).findings.filter(
    ({ recorded, rule }) => recorded || rule.startsWith("recorded/"),
  );

test.each([
  ["JSON Lines", JSON.stringify],
  [
    "a client's log",
    (message) => `2026-01-01 [info] Message: ${JSON.stringify(message)} { metadata: undefined }`,
  ],
  ["a proxy's records", (message) => JSON.stringify({ time: 1, message })],
  ["records that quote it", (message) => JSON.stringify({ time: 1, data: JSON.stringify(message) })],
])("equal problems in %s are one finding with a count", async (_, write) => {
  const exchanges = Array.from({ length: 300 }, (_, id) => [
    call(id),
    answer(id, [{ id: id % 2 ? "a" : 1 }]),
  ]);
  const findings = await findingsIn(logOf(exchanges.flat(), write));
  expect(findings).toMatchObject([
    { cause: "result-mismatch", recorded: { count: 150 }, position: { line: 5 } },
  ]);
});

test("an answer belongs to the latest open request with its id", async () => {
  const sampling = [
    { id: 1, method: "roots/list" },
    { id: 1, result: { roots: [] } },
  ];
  expect(await findingsIn(logOf([call(1), ...sampling, answer(1, [])]))).toEqual([]);
});

test("an argument is an error if a client explains it, and a warning if not", async () => {
  const log = logOf([call(1, { to: '{"x":1}', steps: "many" })]);
  expect(await findingsIn(log, ["claude-code"])).toMatchObject([
    { severity: "error", pointer: "/properties/to", message: expect.stringContaining("`claude-code/") },
    { severity: "warning", pointer: "/properties/steps", recorded: { redacted: { steps: "aaaa" } } },
  ]);
});

test("the redacted copy of a large result is its one bad item", async () => {
  const rows = Array.from({ length: 2000 }, (_, id) => ({ id: id === 1234 ? "Ann-7" : id, name: "Ann" }));
  const [{ recorded }] = await findingsIn(logOf([call(1), answer(1, rows)]));
  expect(recorded.redacted).toEqual({ structuredContent: { rows: [{ id: "Aaa-0" }] } });
});

test("a result that is too large by its many items is found in time, and none of it is shared", async () => {
  const rows = Array.from({ length: 8000 }, (_, id) => ({ id: 731_000 + id }));
  expect(await findingsIn(logOf([call(1), answer(1, rows)]), ["claude-code"])).toMatchObject([
    { rule: "claude-code/large-result", recorded: { redacted: null } },
  ]);
});

test("a problem that needs the recorded text has no example to share", async () => {
  const inputSchema = object({ name: { type: "string", pattern: "^[^x]*$" } });
  const log = withInput(logOf([call(1, { name: "Max" })]), inputSchema);
  const [finding] = await findingsIn(log);
  expect(finding).toMatchObject({ witness: { name: "Max" }, recorded: { redacted: null } });
  expect(shareable(finding)).toMatchObject({ witness: null, message: expect.stringContaining("is private") });
});

test("a line that is cut anywhere is reported, and the lines after it are checked", async () => {
  const [list, request, result] = logOf([call(1), answer(1, [{ id: "a" }])]).split("\n");
  for (const line of [request, result]) {
    for (let length = 2; length < line.length; length++) {
      const { problems, exchanges } = readCatalog([list, line.slice(0, length), request, result].join("\n"));
      expect(problems, line.slice(0, length)).toMatchObject([
        { rule: "recorded/cut-message", position: { line: 2 } },
      ]);
      expect(exchanges).toHaveLength(1);
    }
  }
});

test("a call in a tool's own examples is not a recorded one", () => {
  const inputSchema = object({}, { examples: [{ jsonrpc: "2.0", ...call(1) }] });
  expect(readCatalog(JSON.stringify([{ ...tool, inputSchema }])).exchanges).toBeUndefined();
});

const failed = (id, text) => ({ id, result: { isError: true, content: [{ type: "text", text }] } });

test.each([
  ["1.x", Server1],
  ["2.x", Server2],
])("a call that fits the schema, but that SDK %s rejected, is a private warning", async (_, Server) => {
  const server = new Server({ name: "test", version: "1" });
  const steps = z.int().refine((n) => n < 5, { error: ({ input }) => `${input} is too far` });
  server.registerTool("move", { inputSchema: z.object({ steps }) }, () => ({ content: [] }));
  const args = { steps: 731 };
  const { text } = await validatorsOf(server).validateCall({ tool: "move", args });
  const asError = { id: 2, error: { code: -32602, message: text } };
  const findings = await findingsIn(logOf([call(1, args), failed(1, text), call(2, args), asError]));
  expect(findings).toMatchObject([
    { rule: "recorded/hidden-rule", severity: "warning", pointer: "/properties/steps", witness: args },
  ]);
  expect(findings[0]).toMatchObject({ message: expect.stringContaining("731 is"), recorded: { count: 2 } });
  expect(JSON.stringify(shareable(findings[0]))).not.toContain("731");
});

test.each([
  [{}, "recorded/hidden-rule", "published with no parameters"],
  [{ to: { type: "number" } }, "recorded/invalid-argument", "must be a number"],
  [{ to: { type: "string", format: "uri" } }, "recorded/invalid-argument", "Not that"],
])("a rejection is one finding, of a hidden rule only if %j does not show it", async (shape, rule, words) => {
  const text = "Input validation error: Invalid arguments for tool move: Not that at to";
  const log = withInput(logOf([call(1, { to: "a" }), failed(1, text)]), object(shape));
  expect(await findingsIn(log)).toMatchObject([{ rule, message: expect.stringContaining(words) }]);
});

const sideOf = (text) => ({ catalog: readCatalog(text), setup: { converter: getConverter("none") } });
const reviewOf = async (before, after, policy) => {
  const request = { before: sideOf(before), after: sideOf(after), clients: ["mcp-sdk-1"] };
  return reviewReport({ ...(await review(inlineRunner, request)), against: "old" }, policy);
};
const GOOD = logOf([call(1), answer(1, [{ id: 1 }])]);
const BAD = logOf([call(1), answer(1, [{ id: "canary" }])]);

test.each([
  ["a log", GOOD],
  ["a snapshot", JSON.stringify([tool])],
])("a review against %s has a recorded problem, but not as a change of the release", async (_, before) => {
  const { findings, verdict, review } = await reviewOf(before, BAD);
  expect(findings).toMatchObject([{ cause: "result-mismatch", severity: "error", position: { line: 3 } }]);
  expect(review).toMatchObject({ release: null, sections: [{ title: "New in the log" }] });
  expect(verdict).toEqual({
    state: "broken",
    text: "The log shows 1 new error, which may be older than this release. By the tool list alone: no change.",
  });
});

test.each([
  [BAD, "broken", "The log still shows 1 error of the earlier log. By the tool list alone: no change.", ""],
  [GOOD, "ok", "No change.", " Only the earlier log shows 1 error: fixed, or not called again."],
  [JSON.stringify([tool]), "ok", "No change.", ""],
])("a recorded error of the earlier log is only counted, case %#", async (after, state, text, gone) => {
  expect(await reviewOf(BAD, after)).toMatchObject({
    findings: [],
    verdict: { state, text },
    review: { fixed: [], release: null, summary: `1 tool unchanged.${gone}` },
  });
});

test("a recorded error that remains follows the level of its rule", async () => {
  const { verdict } = await reviewOf(BAD, BAD, { rules: [{ id: "*", level: "warning" }] });
  expect(verdict).toEqual({ state: "ok", text: "No change." });
});

test("a review of two logs finds a tool missing from the list only if it is", async () => {
  const rulesIn = async (text) => {
    return (await reviewOf(text, text)).findings.map(({ rule }) => rule);
  };
  const log = logOf([call(1), answer(1, [])]);
  expect(await rulesIn(log)).toEqual([]);
  expect(await rulesIn(log.replace("move", "renamed"))).toEqual(["recorded/unlisted-tool"]);
});

test("the saved list of a server whose `tools/list` fails shows no invented change or verdict", async () => {
  const listOf = async (when) => {
    const server = new Server1({ name: "test", version: "1" });
    server.registerTool("plan", { inputSchema: { when } }, () => ({ content: [] }));
    return JSON.stringify((await observeServer(server)).listed);
  };
  const lists = [await listOf(z.string()), await listOf(z.date())];
  for (const sides of [lists, lists.toReversed()]) {
    expect(await reviewOf(...sides)).toMatchObject({
      findings: [{ harm: "not-checked", message: expect.stringContaining("`tools/list` failed") }],
      review: { release: "unknown" },
    });
  }
  const stub = readCatalog(lists[1]);
  for (const converter of ["none", "faithful"]) {
    expect((await analyze(stub, { converter })).findings).toMatchObject([{ harm: "not-checked" }]);
    expect(await simulate(stub, { tool: "plan", args: {}, converter })).toMatchObject({
      outcome: "blocked",
      message: expect.stringContaining("The server lists no tools"),
    });
  }
});

/** A log of the tools `a`, `b` and `c`, which have the same schemas. Each exchange is a tool, a call and a result. */
function catalogOf(...exchanges) {
  const outputSchema = object({ id: { type: "integer" } }, { additionalProperties: false });
  const tools = ["a", "b", "c"].map((name) => ({ ...tool, name, outputSchema }));
  const messages = exchanges.flatMap(([name, args, result], index) => [
    { id: index + 1, method: "tools/call", params: { name, arguments: args } },
    { id: index + 1, result },
  ]);
  return readCatalog(
    [{ id: 0, result: { tools } }, ...messages]
      .map((each) => JSON.stringify({ jsonrpc: "2.0", ...each }))
      .join("\n"),
  );
}
const returning = (structuredContent) => ({ content: [], structuredContent });
const MISMATCH = "MCP error -32602: Structured content does not match the tool's output schema:";
const TOO_FAR = "Input validation error: Invalid arguments for tool b: 731 is too far at steps";

test.each([
  ["data must NOT have additional properties", "c", 5],
  ["data/id must be integer", "b", 3],
])("explain puts first the tool whose recorded result gives `%s`", async (clause, tool, line) => {
  const catalog = catalogOf(["b", {}, returning({ id: "x" })], ["c", {}, returning({ id: 1, extra: 1 })]);
  const { culprits, verdict } = await explain(catalog, { error: `${MISMATCH} ${clause}` });
  expect(culprits).toHaveLength(3);
  expect(culprits[0].finding.tool).toBe(tool);
  expect(verdict).toContain(`The log shows it on line ${line}.`);
});

test("explain finds in a log what no catalog shows, and quotes none of it", async () => {
  const malformed = { content: [{ type: "text" }], structuredContent: { id: 1 } };
  const catalog = catalogOf(["b", { steps: 731 }, failed(0, TOO_FAR).result], ["c", {}, malformed]);
  const [hidden] = (await explain(catalog, { error: TOO_FAR.replace("731", "9") })).culprits;
  expect(hidden).toMatchObject({ finding: { rule: "recorded/hidden-rule" }, responsible: "server" });
  expect(hidden.finding.message).not.toContain("731");
  const { result } = await simulate(catalog, { tool: "c", client: "mcp-sdk-1", result: malformed });
  const { culprits } = await explain(catalog, { error: result.thrown });
  expect(culprits).toMatchObject([{ finding: { tool: "c", cause: "malformed-result" } }]);
});

test("a simulated call is rejected only if the log shows that for the same tool and arguments", async () => {
  const catalog = catalogOf(["b", { steps: 731 }, failed(0, TOO_FAR).result]);
  const send = (tool, steps, more) => simulate(catalog, { tool, args: { steps }, ...more });
  expect(await send("b", 731)).toMatchObject({
    outcome: "rejected",
    received: null,
    rejection: { text: TOO_FAR },
  });
  for (const other of [send("b", 1), send("a", 731), send("b", 731, { converter: "faithful" })])
    expect((await other).outcome).toBe("delivered");
});

const STRING = { type: "string" };
const BOOK = object(
  {
    title: STRING,
    pages: { type: "integer", minimum: 100 },
    due: { anyOf: [{ ...STRING, format: "date-time" }, { type: "null" }] },
  },
  { required: ["title", "pages"], additionalProperties: false },
);
const book = { title: "Emma", pages: 474 };
const both = (value) => ({
  content: [{ type: "text", text: JSON.stringify(value) }],
  structuredContent: value,
});
/** Each entry is a tool's own members, and then its results. */
const logWith = (...entries) =>
  [
    { id: 0, result: { tools: entries.map(([own]) => ({ ...tool, ...own })) } },
    ...entries.flatMap(([{ name = "move" }, ...results]) =>
      results.flatMap((result) => [
        { ...call(1), params: { name, arguments: {} } },
        { id: 1, result },
      ]),
    ),
  ]
    .map((message) => JSON.stringify({ jsonrpc: "2.0", ...message }))
    .join("\n");
const pointersOf = (findings) => findings.map(({ pointer }) => pointer).sort();

test.each(["spec", "mcp-sdk-1", "mcp-sdk-python"])(
  "a baseline hides no new mismatch in %s",
  async (client) => {
    const check = (value) => findingsIn(logWith([{ outputSchema: BOOK }, both(value)]), [client]);
    const known = await check({ ...book, shelf: 1 });
    const now = await check({ shelf: 1, owner: "Ann", "ann@example.com": 1 });
    const { fresh } = applyBaseline(now, known, { clients: [client], hasTool: () => true });
    expect(pointersOf(known)).toEqual(["/properties/shelf"]);
    expect(pointersOf(fresh)).toEqual(["", "/properties/owner", "/properties/pages", "/properties/title"]);
    expect(JSON.stringify(now.map(shareable))).not.toMatch(/Ann|ann@/);
  },
);

test.each([
  [{ shelf: 1 }, /^Leave the extra key out/],
  [{ title: undefined }, /^Always return the missing key/],
  [{ title: null }, /^Convert the value to the declared type/],
  [{ pages: 1 }, /^Return a value that passes `minimum`/],
  [{ state: "lost" }, /add this one to the `enum`/],
  [{ due: 1 }, /^Make the handler return what the output schema says[^.]*\.$/],
  [{ due: "2031-05-06T07:08:09" }, /^Return the time with its zone/, ["mcp-sdk-1"]],
  [{ site: "none" }, /^Return the value in that format/, ["mcp-sdk-1"]],
])("the advice on a result with %j is %s", async (change, advice, only = undefined) => {
  const properties = { ...BOOK.properties, state: { enum: ["in"] }, site: { ...STRING, format: "uri" } };
  const result = both({ ...book, ...change });
  const log = logWith([{ outputSchema: { ...BOOK, properties } }, result]);
  for (const client of only ?? ["spec", "mcp-sdk-1", "mcp-sdk-python"]) {
    expect(await findingsIn(log, [client])).toMatchObject([{ advice: expect.stringMatching(advice) }]);
    const verdict = await simulate(readCatalog(log), { tool: "move", client, result });
    expect(verdict.result.advice).toMatch(advice);
  }
});

const keyed = (length, value) =>
  Object.fromEntries(Array.from({ length }, (_, index) => ["k".repeat(index + 1), value]));

test.each([
  ["one result", (keys) => logWith([{ outputSchema: BOOK }, both({ ...book, ...keys })])],
  [
    "many results",
    (keys) =>
      logWith([{ outputSchema: BOOK }, ...Object.keys(keys).map((key) => both({ ...book, [key]: 1 }))]),
  ],
  ["a call", (keys) => withInput(logOf([call(1, { ...book, ...keys })]), BOOK)],
])("problems past the limit in %s are not checked, whatever the baseline has", async (_, logFor) => {
  const clients = ["mcp-sdk-1"];
  const check = async (length) =>
    (await analyze(readCatalog(logFor(keyed(length, 1))), { clients })).findings;
  const known = await check(50);
  expect(known.filter(({ recorded }) => recorded)).toHaveLength(50);
  expect(known.map(({ harm }) => harm)).not.toContain("not-checked");
  const { fresh } = applyBaseline(await check(51), known, { clients, hasTool: () => true });
  expect(fresh).toMatchObject([{ harm: "not-checked", severity: "error", tool: "move" }]);
});

test.each(["spec", "mcp-sdk-1"])(
  "many values with one problem hide no other problem in %s",
  async (client) => {
    const map = { type: "object", additionalProperties: STRING };
    const pair = { type: "array", items: [STRING, STRING] };
    const outputSchema = object({ map, pair }, { $schema: "http://json-schema.org/draft-07/schema#" });
    const log = logWith([{ outputSchema }, both({ map: keyed(150, 1), pair: [1, 1] })]);
    expect(pointersOf(await findingsIn(log, [client]))).toEqual([
      "/properties/map/additionalProperties",
      "/properties/pair/items/0",
      "/properties/pair/items/1",
    ]);
  },
);

test("a missing time zone is named, in a copy that keeps the required keys but not their values", async () => {
  const check = (due) => findingsIn(logWith([{ outputSchema: BOOK }, both({ ...book, due })]));
  expect(await check("2031-05-06T07:08:09")).toMatchObject([
    {
      pointer: "/properties/due",
      message: expect.stringContaining("`due` has no time zone"),
      recorded: { redacted: { structuredContent: { title: "Aaaa", pages: 0, due: "2000-01-01T00:00:00" } } },
    },
  ]);
  expect(await check("tomorrow")).toMatchObject([{ message: expect.not.stringContaining("time zone") }]);
});

test.each([
  ["1.x", Server1],
  ["2.x", Server2],
])("an error that SDK %s sent for a result is a finding at each field that it names", async (_, Server) => {
  const server = new Server({ name: "test", version: "1" });
  const rows = z.array(z.object({ id: z.int() })).nullable();
  const outputSchema = z.object({ rows, state: z.enum(["in", "out"]), by: z.record(z.string(), z.int()) });
  server.registerTool("move", { outputSchema }, () => ({ content: [] }));
  const result = both({ rows: [{ id: null }, { id: null }], state: "lost", by: { Ann: "x" } });
  const text = await validatorsOf(server).validateResult({ tool: "move", result });
  const findings = await findingsIn(
    logWith([{ outputSchema: z.toJSONSchema(outputSchema) }, failed(1, text).result]),
  );
  expect(pointersOf(findings)).toEqual([
    "/properties/by/additionalProperties",
    "/properties/rows/anyOf/0/items/properties/id",
    "/properties/state",
  ]);
  const shared = JSON.stringify(findings.map(shareable));
  expect(shared).toContain("fails `state` in the output schema");
  expect(shared).not.toContain("Ann");
});

test("an early SDK's list of issues gives a finding at each field", async () => {
  const { error } = z.object({ title: z.string(), pages: z.int() }).safeParse({});
  const text = `Output validation error: Invalid structured content for tool move: ${error.message}`;
  const findings = await findingsIn(logWith([{ outputSchema: BOOK }, failed(1, text).result]));
  expect(pointersOf(findings)).toEqual(["/properties/pages", "/properties/title"]);
});

test.each([
  ["The shelf.", "warning"],
  ["The shelf, with its floor first.", "info"],
])("a hidden rule beside the description %j is a %s", async (description, severity) => {
  const text = "Invalid arguments for tool move: B7 names no floor at to.shelf";
  const schema = object({ to: object({ shelf: { ...STRING, description } }) });
  const findings = await findingsIn(
    withInput(logOf([call(1, { to: { shelf: "B7" } }), failed(1, text)]), schema),
  );
  expect(findings).toMatchObject([{ severity, pointer: "/properties/to/properties/shelf" }]);
  expect(findings[0].advice.includes("state it")).toBe(severity === "warning");
});

const quoting = ({ guest }) => `must be after from for ${guest}`;

test.each([
  ["the root", "tool", quoting, "to must be after from for …"],
  ["the root", "to", quoting, "to must be after from for …"],
  ["an object", "tool", () => undefined, "to must be after from"],
  ["an object", "stay", quoting, "to must be after from for …"],
  ["an object", "to", quoting, "to must be after from for …"],
  ["an object", "to", () => undefined, "Later than from."],
])(
  "a refinement of %s, described at `%s`, is cleared in a log and from the inside (%#)",
  async (on, at, say, rule) => {
    const warningsWith = async (texts) => {
      const refined = (schema, path, stayOf) =>
        schema.superRefine((value, context) =>
          context.addIssue({ code: "custom", path, message: say(stayOf(value)) }),
        );
      const described = (schema, name) => (texts[name] ? schema.describe(texts[name]) : schema);
      const stay = z.object({ from: z.int(), to: described(z.int(), "to"), guest: z.string() });
      const inputSchema =
        on === "the root"
          ? refined(z.object({ stay }), ["stay", "to"], (value) => value.stay)
          : z.object({
              stay: described(
                refined(stay, ["to"], (value) => value),
                "stay",
              ),
            });
      const server = new Server2({ name: "test", version: "1" });
      server.registerTool("move", { description: texts.tool, inputSchema }, () => ({ content: [] }));
      const args = { stay: { from: 8, to: 7, guest: "Ann Quux" } };
      const { text } = await validatorsOf(server).validateCall({ tool: "move", args });
      const log = logOf([call(1, args), failed(1, text)]).replace(
        JSON.stringify(tool),
        JSON.stringify((await observeServer(server)).listed[0]),
      );
      const findings = [...(await findingsIn(log)), ...(await checkServer(server)).findings];
      return findings
        .filter(({ cause, severity }) => cause === "hidden-rule" && severity !== "info")
        .map(({ rule }) => rule);
    };
    expect(await warningsWith({})).toEqual(["recorded/hidden-rule", "zod/hidden-rule"]);
    expect(await warningsWith({ [at]: rule })).toEqual([]);
  },
);

test.each([
  ["See the link.", ["copilot-cli/result-text"]],
  ["See file:///emma.pdf.", []],
])("a link beside the text %j is lost by %j", async (text, rules) => {
  const content = [
    { type: "text", text },
    { type: "resource_link", name: "Emma", uri: "file:///emma.pdf" },
  ];
  const findings = await findingsIn(logWith([{ outputSchema: undefined }, { content }]), ["copilot-cli"]);
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test("problems share a block only if their rules, clients and advice are the same", async () => {
  const named = (name, result) => [{ name, outputSchema: BOOK }, result];
  const log = logWith(
    named("replaced", failed(1, "Output validation error: no").result),
    named("extra", both({ ...book, shelf: 1 })),
    named("extra_too", both({ ...book, floor: 1 })),
    named("no_text", { content: [], structuredContent: book }),
    named("more_text", { ...both(book), content: [{ type: "text", text: "On loan" }] }),
  );
  const { causes, findings } = await analyze(readCatalog(log), {
    clients: ["claude-code", "claude-desktop"],
  });
  const blocks = causes
    .filter(({ lead }) => findings[lead].recorded)
    .map((cause) => cause.locations.map((index) => findings[index].tool).join());
  expect(blocks.sort()).toEqual(["extra,extra_too", "more_text", "no_text", "replaced"]);
  expect(new Set(causes.map(({ key }) => key)).size).toBe(causes.length);
});
