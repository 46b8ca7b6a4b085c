import { expect, test } from "vitest";
import { logRows } from "../formats/log-rows.ts";
import { logCoverage } from "../report/log-coverage.ts";
import { loadCatalog } from "./load.ts";
import { readCatalog } from "./read.ts";

const line = (message) => JSON.stringify({ jsonrpc: "2.0", id: 1, ...message });
const pair = (method, params, answer) => [line({ method, params }), line(answer)];
const tool = (name, type = "string") => ({ name, inputSchema: { properties: { q: { type } } } });
const start = (name) => pair("initialize", {}, { result: { serverInfo: { name } } });
const list = (...tools) => pair("tools/list", {}, { result: { tools } });
const call = (name, text, q = "") =>
  pair("tools/call", { name, arguments: { q } }, { result: { content: [{ type: "text", text }] } });
const cut = ([request, answer]) => [request, answer.slice(0, -20)];
const textOf = (parts) => parts.flat().join("\n");
const [a, b, c] = ["a", "b", "c"].map((name) => tool(name));

function read(...parts) {
  const catalog = readCatalog(textOf(parts));
  const names = catalog.tools.map(({ name }) => name);
  return {
    names,
    results: catalog.exchanges.map(({ result }) => result?.value.content[0].text),
    rules: catalog.problems.map(({ rule }) => rule),
    rows: Object.fromEntries(
      logRows(logCoverage(catalog, catalog.tools)).map(({ label, text }) => [label, text]),
    ),
  };
}

test("a call is left out once its tool has changed or gone", async () => {
  const first = [start("s"), list(a, b, c), call("a", "old"), call("b", "kept"), call("c", "gone")];
  const last = [start("s"), list(tool("a", "number"), { ...b, description: "New." }, tool("d"))];
  const parts = [...first, ...last, call("a", "new", 1)];
  expect(read(...parts)).toMatchObject({
    names: ["a", "b", "d"],
    results: ["kept", "new"],
    rules: [],
    rows: { "Left out": expect.stringMatching(/^2 calls/) },
  });
  expect(await loadCatalog(textOf(parts))).toEqual(readCatalog(textOf(parts)));
});

test("a changed tool is not checked until it is used again, but a new description changes nothing", () => {
  const first = [start("s"), list(a, b), call("a", "old"), call("b", "kept")];
  const described = {
    name: "b",
    inputSchema: { properties: { q: { type: "string", description: "New." } } },
  };
  expect(read(...first, start("s"), list(tool("a", "number"), described))).toMatchObject({
    results: ["kept"],
    rules: ["recorded/outdated-calls"],
  });
});

test("a later run does not hide the result that an earlier one gave for the same call", () => {
  const first = [start("s"), list(a), call("a", "old"), call("a", "other", "x")];
  const last = [start("s"), list(a), call("a", "new"), call("a", "newer"), call("a", "", "x")[0]];
  expect(read(...first, ...last)).toMatchObject({
    results: ["old", "other", "new", "newer", undefined],
    rows: { "From earlier runs": expect.stringMatching(/^2 of those calls, before line 9:/) },
  });
});

test.each([
  ["one after the other", [start("s"), list(a, b), call("a", "1"), start("t"), list(tool("a", "null"), c)]],
  ["at the same time", [start("s"), start("t"), list(a, b), list(tool("a", "null"), c), list(a, b)]],
])("of two servers that run %s, only calls to a shared name are not checked", (_, parts) => {
  const { names, ...rest } = read(...parts, call("a", "2"), call("b", "b"), call("c", "c"));
  expect(names.toSorted()).toEqual(["a", "b", "c"]);
  expect(rest).toMatchObject({
    results: ["b", "c"],
    rules: ["recorded/unknown-server"],
    rows: { "Servers in the log": "`s` and `t`, checked as one list" },
  });
});

test("a first page starts a new list, though the last one was not read to its end", () => {
  const first = pair("tools/list", {}, { result: { tools: [a], nextCursor: "2" } });
  const second = pair("tools/list", { cursor: "2" }, { result: { tools: [b] } });
  expect(read(start("s"), first, first, second)).toMatchObject({ names: ["a", "b"], rules: [] });
});

test("a cut list is reported, and its calls are judged against no other list", () => {
  const whole = [start("s"), list(a), call("a", "whole")];
  const broken = [start("s"), cut(list(a)), call("a", "cut", "x")];
  for (const parts of [whole.concat(broken), broken.concat(whole)])
    expect(read(...parts)).toMatchObject({
      results: ["whole"],
      rules: ["recorded/cut-message"],
    });
  expect(() => read(...broken)).toThrow(/^Line 4, .*cut off/);
});

test("a log without a list says so", () => {
  expect(() => read(start("s"), call("a", "1"))).toThrow(/^This log has no answer to `tools\/list`.*Restart/);
  expect(() => read(pair("tools/list", {}, { error: { message: "No." } }))).toThrow(
    /^Line 2, .*error: `No\.`/,
  );
});

test("the rows account for every call and every tool", () => {
  expect(read(start("s"), list(a)).rows).toEqual({
    "Checked in the log": expect.stringMatching(/^no calls/),
  });
  const failed = pair("tools/call", { name: "b" }, { error: { message: "boom" } });
  expect(read(start("s"), list(a, b, c), call("a", "1"), failed, call("a", "")[0]).rows).toEqual({
    "Checked in the log":
      "3 calls to 2 of 3 tools: 1 result, 1 JSON-RPC error (from `b`) and 1 with no answer",
    "No call succeeded": "`b`, so no ordinary result was checked",
    "No call checked": "`c`",
  });
});

test("a schema that describes a JSON-RPC request is no log", () => {
  const schema = { type: "object", properties: { jsonrpc: { const: "2.0" }, method: { type: "string" } } };
  expect(readCatalog(JSON.stringify(schema))).toEqual({
    format: "JSON Schema",
    tools: [{ name: "schema", inputSchema: schema }],
    problems: [],
  });
});
