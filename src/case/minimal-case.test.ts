import { expect, it } from "vitest";
import { readCatalog } from "../engine/catalog/read.ts";
import { reproductionOf } from "../engine/findings/reproduction.ts";
import { getConverter } from "../engine/hosts/converters/registry.ts";
import { simulateCall } from "../engine/run/calls.ts";
import { check } from "../engine/run/check.ts";
import { inlineRunner } from "../engine/run/tasks.ts";
import { BLANK_CASE, withShownPayload } from "./case.ts";
import { caseForFile, caseOfError, caseOfRow, hideCredentials, inUse, minimalCase } from "./minimal-case.ts";
import { restoreCase, storeCase } from "./stored.ts";

const toolOf = (name, properties = {}) => ({ name, inputSchema: { type: "object", properties } });
const taskOf = (tools, converter = "none") => ({
  catalog: readCatalog(typeof tools === "string" ? tools : JSON.stringify(tools)),
  setup: { converter: getConverter(converter) },
});

/** The tools in a case, and what becomes of its call. */
async function received({ catalog, converter, tool: name, payloads, client }) {
  const task = taskOf(catalog, converter);
  const tool = task.catalog.tools.find((each) => each.name === name);
  const args = payloads[0] && JSON.parse(payloads[0].text);
  const { outcome } = await simulateCall(inlineRunner, { ...task, tool, args, client });
  return { tools: task.catalog.tools.map((each) => each.name), name, outcome };
}

it.each([
  ["takes the request down", "vscode", toolOf("jars", { labels: { type: "array" } })],
  ["takes its name", "opencode", toolOf("a_b")],
])("holds the other tool that %s, and no bystander", async (_, client, culprit) => {
  const task = taskOf([toolOf("a.b"), toolOf("bystander"), culprit]);
  const { tools } = task.catalog;
  const { blockers, shadowed } = await check(inlineRunner, { ...task, clients: [client] });
  const reproduction = reproductionOf(tools, {
    kind: "call",
    tool: tools[0],
    client,
    blockers: [...blockers, ...shadowed],
  });
  expect(await received(minimalCase(BLANK_CASE, reproduction))).toEqual({
    tools: ["a.b", culprit.name],
    name: "a.b",
    outcome: "blocked",
  });
});

it("keeps only a row's tool on both sides of a review, and none of the user's calls", () => {
  const review = { kind: "catalog", catalog: "private", name: "old.json", relation: "earlier" };
  const state = { ...BLANK_CASE, view: "review", review, payloads: [{ tool: "pot", text: "private" }] };
  const row = { tool: "pot", rule: "r", schema: "input", pointer: "", client: null, message: "m" };
  const [now, old] = [{}, { size: {} }].map((properties) => [toolOf("private"), toolOf("pot", properties)]);
  const stored = storeCase(caseOfRow(state, { ...row, row: {} }, now, old), {
    wiretype: "",
    zod: "",
    sdk: "",
  });
  expect(stored).not.toContain("private");
  const opened = restoreCase(stored).state;
  expect(opened.reviewRow).toEqual(row);
  expect(opened.omittedTools).toBe(1);
  expect([opened.catalog, opened.review.catalog].map((text) => JSON.parse(text).tools)).toEqual([
    [now[1]],
    [old[1]],
  ]);
});

it("stores the example of an output schema as a result, and selects that direction", async () => {
  const outputSchema = { type: "object", properties: { jar: { $ref: "#/$defs/jar" } } };
  const task = taskOf([{ ...toolOf("pot"), outputSchema }]);
  const { findings } = await check(inlineRunner, { ...task, clients: ["mcp-sdk-1"] });
  const finding = findings.find(({ schema, witness }) => schema === "output" && witness);
  const state = minimalCase(BLANK_CASE, reproductionOf(task.catalog.tools, { kind: "finding", finding }));
  expect(state).toMatchObject({ direction: "output", payloads: [], results: [{ tool: "pot" }] });
  expect(JSON.parse(state.results[0].text)).toEqual(finding.witness);
});

it("keeps only the catalog and the code that the results come from", () => {
  const code = { own: "a", "own-b": "b", "own-zod": "z" };
  const state = { ...BLANK_CASE, catalog: "private", code, review: { kind: "converter", converter: "own" } };
  expect(inUse(state).code).toEqual({});
  expect(inUse({ ...state, view: "review" }).code).toEqual({ own: "a" });
  expect(inUse({ ...state, converter: "own-zod" })).toEqual({
    ...BLANK_CASE,
    converter: "own-zod",
    code: { "own-zod": "z" },
  });
});

it("keeps the typed call behind a shown sample, and both converters after a comparison, in a case file", () => {
  const typed = [{ tool: "a", text: '{"mine":1}' }];
  const review = { kind: "converter", converter: "own" };
  const code = { own: "A", "own-b": "B" };
  const state = {
    ...BLANK_CASE,
    converter: "own-b",
    review,
    payloads: typed,
    code: { ...code, "own-server": "S" },
  };
  const file = storeCase(withShownPayload(caseForFile(state), "a", "{}"), { wiretype: "", zod: "", sdk: "" });
  expect(restoreCase(file).state).toEqual({ ...state, code, tool: "a", shownCall: "{}" });
});

it("hides the credentials in a pasted error before it goes into a link", () => {
  const error = (...keys) =>
    `400 for ${keys[0]}, Bearer ${keys[1]} {"api_key": "${keys[2]}"}: token: required in task-12345678`;
  const state = { ...BLANK_CASE, error: error("sk-proj-4f9a1c7e22d0", "abcd.1234.efgh", "0a1b2c3d4e") };
  expect(caseOfError(state).error).toBe(error("[hidden]", "[hidden]", "[hidden]"));
});

it("hides a saved request's credentials, and changes neither its tools nor its numbers", () => {
  const tool = { name: "a", description: "Send Bearer example1234.", input_schema: { type: "object" } };
  const request = (key) => ({
    headers: { Authorization: `Bearer ${key}` },
    progressToken: 123456789,
    tools: [tool],
  });
  const catalog = hideCredentials(JSON.stringify(request("k3y_9fK2mQ7x")), JSON.stringify(tool));
  expect(JSON.parse(catalog)).toEqual(request("[hidden]"));
});
