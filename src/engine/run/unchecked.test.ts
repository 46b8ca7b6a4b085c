import fc from "fast-check";
import { expect, it } from "vitest";
import { readCatalog } from "../catalog/read.ts";
import { DEFAULT_CLIENTS } from "../clients/ids.ts";
import { TimeLimitError } from "../errors.ts";
import { formatReport } from "../formats/index.ts";
import { REPORT_FORMATS } from "../formats/types.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { checkReport } from "../report/check-report.ts";
import { reviewReport } from "../report/review-report.ts";
import { check } from "./check.ts";
import { review } from "./review.ts";
import { inlineRunner } from "./tasks.ts";

const STEPS = ["read-source", "read-clients", "source", "clients", "results", "conversion"];
const setup = { converter: getConverter("none") };
const origin = { wiretypeVersion: "1", source: "tools.json", converter: "none" };
const tool = (name, value) => ({
  name,
  description: "Does a job.",
  inputSchema: { type: "object", properties: { value }, required: ["value"] },
});

/** The real engine, except that the tool `slow` fails, as a whole and in these steps. */
const failingIn = (steps, error = new TimeLimitError("It was stopped.")) => ({
  width: 1,
  run: (task, params) =>
    (params.tool ?? params.after?.tool)?.name === "slow" && (!params.step || steps.includes(params.step))
      ? Promise.reject(error)
      : inlineRunner.run(task, params),
});

it("keeps the findings of every step but the one that ran out of time", async () => {
  const slow = {
    ...tool("slow", {}),
    outputSchema: { type: "object", properties: { a: { $ref: "#/nowhere" } } },
  };
  slow.inputSchema.properties.tags = { type: "array" };
  const request = { catalog: readCatalog(JSON.stringify([slow])), setup };
  const rulesOf = async (runner) => new Set((await check(runner, request)).findings.map(({ rule }) => rule));
  const all = await rulesOf(inlineRunner);
  expect(await rulesOf(failingIn([]))).toEqual(all);
  for (const steps of [["source"], ["clients"], ["source", "clients", "conversion"]])
    expect(await rulesOf(failingIn(steps))).toEqual(new Set([...all, "analysis/stopped"]));
  // A converter that never ends stops all but the first step.
  expect(await rulesOf(failingIn(STEPS.slice(1)))).toContain("source/dangling-ref");
});

it("advises on the time limit only where time ran out", async () => {
  const request = { catalog: readCatalog(JSON.stringify([tool("slow", { type: "string" })])), setup };
  const adviceOf = async (runner) =>
    (await check(runner, request)).findings.find(({ rule }) => rule === "analysis/stopped").advice;
  expect(await adviceOf(failingIn(["source"]))).toContain("raise `--tool-timeout`");
  expect(await adviceOf(failingIn([], new Error("The server is not running.")))).toBe(
    "Remove the cause that the message names, and check again.",
  );
});

it("keeps a tool's new problems when its review runs out of time", async () => {
  const side = (value) => ({ catalog: readCatalog(JSON.stringify([tool("slow", value)])), setup });
  const request = { before: side({ type: "string" }), after: side({ type: "array" }), clients: ["openai"] };
  const { findings } = await review(failingIn([]), request);
  expect(findings.map(({ rule }) => rule)).toEqual(["analysis/stopped", "openai/array-without-items"]);
});

const healthy = tool("fine", { type: "string" });
const unchecked = fc.oneof(
  fc.subarray(STEPS, { minLength: 1 }).map((steps) => ({ runner: failingIn(steps) })),
  fc.constant({ runner: failingIn([], new Error("The worker died.")) }),
  fc.constant({ list: { nextCursor: "2" } }),
  fc.constant({ value: { type: "array", items: { type: "string" }, minItems: 1e9 } }),
);

it("never ends green with an unchecked part, in any format, style or baseline", async () => {
  const run = fc.record({
    unchecked,
    others: fc.subarray([healthy, tool("risky", { type: "object" })]),
    clients: fc.subarray([...DEFAULT_CLIENTS], { minLength: 1 }),
    hasBaseline: fc.boolean(),
    style: fc.constantFrom({}, { verbose: true }, { quiet: true }),
  });
  await fc.assert(
    fc.asyncProperty(run, async ({ unchecked, others, clients, hasBaseline, style }) => {
      const { runner = inlineRunner, list, value = { type: "string" } } = unchecked;
      const catalog = readCatalog(JSON.stringify({ tools: [tool("slow", value), ...others], ...list }));
      const { findings } = await check(runner, { catalog, setup, clients });
      const checked = { findings, clients, tools: catalog.tools };
      const report = checkReport(checked, { baseline: hasBaseline ? findings : undefined });

      expect(report.verdict.state).not.toBe("ok");
      // An error is what fails the command by default.
      expect(report.findings.map(({ severity }) => severity)).toContain("error");
      const printed = Object.fromEntries(
        REPORT_FORMATS.map((format) => [format, formatReport(format, { ...origin, ...report }, style)]),
      );
      for (const format of ["text", "markdown", "github"]) {
        expect(printed[format]).toMatch(/\d tools? checked/);
        expect(printed[format]).not.toMatch(/Nothing breaks|Usable|no violations|No (new )?findings/);
      }
      expect(printed.github).toMatch(/^::error /m);
      for (const { level } of JSON.parse(printed.json).usability)
        expect(level).not.toMatch(/^(usable|risky)$/);
      expect(JSON.parse(printed.sarif).runs[0].results[0].level).toBe("error");

      const earlier = readCatalog(
        JSON.stringify([{ ...tool("slow", { type: "string", maxLength: 9 }) }, ...others]),
      );
      const reviewed = await review(runner, {
        before: { catalog: earlier, setup },
        after: { catalog, setup },
        clients,
      });
      const release = reviewReport(
        { ...reviewed, against: "old.json" },
        { baseline: hasBaseline ? reviewed.findings : undefined },
      );
      expect(["unknown", "major"]).toContain(release.review.release);
      expect(release.findings.map(({ severity }) => severity)).toContain("error");
      for (const format of ["text", "markdown", "github"])
        expect(formatReport(format, { ...origin, ...release }, style)).not.toMatch(
          /(Patch|Minor) release|No change/,
        );

      const rules = ["analysis/*", "catalog/missing-page"].map((id) => ({ id, level: "off" }));
      expect(checkReport(checked, { rules }).verdict.state).not.toBe("unchecked");
    }),
    { seed: 20, numRuns: 60 },
  );
});
