import { expect, test } from "vitest";
import { baselineText, parseBaseline } from "../../cli/check/baseline.ts";
import { readCatalog } from "../catalog/read.ts";
import { shareable } from "../findings/reproduction.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { applyBaseline } from "../report/baseline.ts";
import { logCoverage } from "../report/log-coverage.ts";
import { verdictOf } from "../report/verdict.ts";
import { checkRecorded } from "./check-recorded.ts";
import { analyze, simulate } from "./library.ts";
import { inlineRunner } from "./tasks.ts";
import {
  answer,
  BOOK,
  book,
  both,
  call,
  failed,
  findingsIn,
  logOf,
  logWith,
  object,
  pointersOf,
  STRING,
  tool,
  withInput,
} from "./testing/logs.ts";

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
  const log = logOf([call(1, { to: '{"x":1}', steps: "many" }), answer(1, [])]);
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

test("no task gets more than a small part of a log of large results, and each is counted once", async () => {
  const rows = [{ id: "a", note: "x".repeat(100_000) }];
  const log = logOf(Array.from({ length: 20 }, (_, id) => [call(id), answer(id, rows)]).flat());
  const sizes = [];
  const run = (name, params) => {
    sizes.push(JSON.stringify(params.exchanges).length);
    return inlineRunner.run(name, params);
  };
  const { tools, exchanges } = readCatalog(log);
  const task = { tool: tools[0], setup: { converter: getConverter("none") }, clients: ["mcp-sdk-1"] };
  expect(await checkRecorded({ width: 1, run }, task, exchanges)).toMatchObject([
    { recorded: { count: 20 } },
  ]);
  expect(Math.max(...sizes)).toBeLessThan(log.length / 5);
});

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
  ["a call", (keys) => withInput(logOf([call(1, { ...book, ...keys }), answer(1, [])]), BOOK)],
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

test.each([
  [{ rossi: ["Ann"] }, "altered", ["recorded/answer-outside"]],
  [
    { content: [{ type: "text", text: "Here." }], structured_content: ["Ann"] },
    "altered",
    ["recorded/answer-outside"],
  ],
  [{ content: [{ type: "text", text: "Here." }], success: true }, "delivered", []],
  [{ _meta: { rows: ["Ann"] } }, "delivered", []],
  [{ task: { taskId: "a" } }, "delivered", []],
  [{}, "delivered", []],
])("a result with the members %j is %s", async (members, outcome, rules) => {
  const result = { content: [], ...members };
  const log = logWith([{ outputSchema: undefined }, result]);
  const findings = await findingsIn(log, ["claude-code"]);
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
  expect(JSON.stringify(findings.map(shareable))).not.toMatch(/Ann|rossi/);
  const verdict = await simulate(readCatalog(log), { tool: "move", client: "claude-code", result });
  expect(verdict.result.outcome).toBe(outcome);
  const { state } = verdictOf(findings, [], [tool]);
  expect(state).toBe(outcome === "altered" ? "risky" : "ok");
});

test.each([
  [{ type: "integer" }, 81234.56, 0.5],
  [{ maximum: 5000 }, 81234, 10_000],
  [{ maximum: 50_000 }, 81234, 100_000],
  [{ minimum: -100 }, -81234, -10_000],
  [{ not: { minimum: 81_000, maximum: 82_000 } }, 81234, undefined],
])("a number that fails %j is replaced, or not shared", async (pay, value, replacement) => {
  const [{ recorded }] = await findingsIn(logWith([{ outputSchema: object({ pay }) }, both({ pay: value })]));
  expect(recorded.redacted?.structuredContent.pay).toBe(replacement);
});

test("an extra key that may be a name is not shared", async () => {
  const findings = await findingsIn(logWith([{ outputSchema: BOOK }, both({ ...book, Lindqvist: 1 })]));
  expect(findings).toMatchObject([{ recorded: { redacted: { structuredContent: { Aaaaaaaaa: 0 } } } }]);
  expect(JSON.stringify(findings.map(shareable))).not.toContain("Lindqvist");
});

test("a tool is named if none of its calls succeeded", () => {
  const failingIn = (...messages) => logCoverage(readCatalog(logOf(messages)), [tool]).tools.failing;
  expect(failingIn(call(1), failed(1, "No token"))).toEqual(["move"]);
  expect(failingIn(call(1), { id: 1, error: { code: -32603, message: "No" } })).toEqual(["move"]);
  expect(failingIn(call(1))).toEqual(["move"]);
  expect(failingIn(call(1), failed(1, "No token"), call(2), answer(2, []))).toEqual([]);
});

test("a finding on a result is as certain as its verdict", async () => {
  const result = both({ ...book, shelf: 1 });
  const log = logWith([{ outputSchema: BOOK }, result]);
  for (const client of ["claude-desktop", "gemini-cli", "mcp-sdk-1"]) {
    const { certainty } = (await simulate(readCatalog(log), { tool: "move", client, result })).result;
    expect(await findingsIn(log, [client])).toMatchObject([{ certainty }]);
  }
});

test.each([
  ["Found 2 samples.", []],
  ["Here is the sample S1", []],
  ["No samples found.", ["claude-code/text-replaced"]],
  ["Found 3 samples.", ["claude-code/text-replaced"]],
  ["Both samples expired.", ["claude-code/text-replaced"]],
])("the text %j beside the data is lost by %j", async (text, rules) => {
  const result = { content: [{ type: "text", text }], structuredContent: { samples: ["S1", "S2"] } };
  const findings = await findingsIn(logWith([{ outputSchema: undefined }, result]), ["claude-code"]);
  expect(findings.map(({ rule }) => rule)).toEqual(rules);
});

test("a check with no log keeps a baseline's recorded entries", async () => {
  const scope = { clients: ["mcp-sdk-1"], hasTool: () => true };
  const found = await findingsIn(logOf([call(1), answer(1, [{ id: "a" }])]));
  const entries = parseBaseline(baselineText(applyBaseline(found, [], scope).updated), "baseline.json");
  expect(applyBaseline([], entries, scope)).toMatchObject({ stale: [], updated: [{ recorded: true }] });
  expect(applyBaseline([], entries, { ...scope, hasLog: true })).toMatchObject({
    stale: entries,
    updated: [],
  });
});
