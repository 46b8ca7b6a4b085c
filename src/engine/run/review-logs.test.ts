import { McpServer as Server1 } from "@modelcontextprotocol/sdk/server/mcp.js";
import { expect, test } from "vitest";
import * as z from "zod";
import { readCatalog } from "../catalog/read.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { observeServer } from "../hosts/observed/observe.ts";
import { reviewReport } from "../report/review-report.ts";
import { analyze, simulate } from "./library.ts";
import { review } from "./review.ts";
import { inlineRunner } from "./tasks.ts";
import { answer, call, logOf, tool } from "./testing/logs.ts";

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
