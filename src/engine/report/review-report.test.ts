import { expect, it } from "vitest";
import { withInside } from "../findings/review/inside.ts";
import { formatReport } from "../formats/index.ts";
import { REPORT_FORMATS } from "../formats/types.ts";
import { none } from "../hosts/converters/none.ts";
import { review } from "../run/review.ts";
import { inlineRunner } from "../run/tasks.ts";
import { reviewReport } from "./review-report.ts";

const text = { type: "string" };
const tool = (name, properties) => ({ name, inputSchema: { type: "object", properties } });

async function reviewOf(before, after, clients = ["spec"]) {
  const side = (tools) => ({ catalog: { tools, problems: [] }, setup: { converter: none } });
  return {
    ...(await review(inlineRunner, { before: side(before), after: side(after), clients })),
    against: "old.json",
  };
}

const print = (format, report) =>
  formatReport(
    format,
    { ...report, source: "new.json", converter: "none" },
    { color: false, verbose: false },
  );

it("reports the same change at several locations once", async () => {
  const release = (schema) => [tool("find", { a: schema, "b`": schema }), tool("list", { c: schema })];
  const report = reviewReport(await reviewOf(release(text), release({ ...text, minLength: 1 })));
  expect(report.verdict).toEqual({ state: "broken", text: "Major release: it breaks callers of 2 tools." });
  expect(report.review.sections).toMatchObject([
    {
      title: "Breaking changes",
      changes: [{ lead: 0, others: [1, 2], likewise: expect.stringMatching(/b.* in `find`; `c` in `list`/) }],
    },
  ]);
});

it("names the client that loses the whole server over a new tool", async () => {
  const report = reviewReport(await reviewOf([], [tool("find", { a: { type: "array" } })], ["openai"]));
  expect(report.verdict.text).toBe("Major release: it makes the whole server unusable in OpenAI API.");
});

it("does not call the error that breaks callers another one, when a major release is allowed", async () => {
  const found = await reviewOf([], [tool("find", { a: { type: "array" } })], ["openai"]);
  expect(reviewReport(found, { allowsMajor: true }).verdict.text).toMatch(
    /allowed\. It brings 1 new error\.$/,
  );
});

it("lets a baseline cover a break without changing the release, and a rule level change it", async () => {
  const removal = await reviewOf([tool("find", {})], []);
  const covered = reviewReport(removal, { baseline: removal.findings });
  expect([covered.findings, covered.review.release]).toEqual([[], "major"]);
  const allowed = reviewReport(removal, { rules: [{ id: "review/*", level: "info" }] }).review;
  expect([allowed.release, allowed.sections[0].title]).toEqual(["patch", "Changes that your settings allow"]);
});

it("shows an undecided change in every format, until its rule is turned off", async () => {
  const [before, after] = ["^(a+)b\\1$", "^(a+)[b]\\1$"].map((pattern) => [
    tool("find", { a: { ...text, pattern } }),
  ]);
  const undecided = await reviewOf(before, after);
  const report = reviewReport(undecided, { baseline: undecided.findings });
  expect([report.verdict.state, report.review.release]).toEqual(["unchecked", "unknown"]);
  for (const format of REPORT_FORMATS) expect(print(format, report)).toContain("could not decide");
  const silenced = reviewReport(undecided, { rules: [{ id: "review/undecided", level: "off" }] });
  expect(silenced.review).toMatchObject({
    release: "patch",
    summary: "1 tool changed. Your settings silence 1 finding.",
  });
});

it("gives the zod advice of a check from the inside in every format", async () => {
  const [before, after] = [[tool("find", {})], [tool("find", { a: { type: "array" } })]];
  const published = await reviewOf(before, after, ["openai", "vscode"]);
  const inside = published.findings.map((each) => ({
    ...each,
    advice: `Write z.array for ${each.client}.`,
    hasZodAdvice: true,
  }));
  const report = reviewReport({ ...withInside(published, inside, before, after), against: "old.json" });
  expect(report.causes[0].advice).toMatch(/^Write z\.array for \w+\.$/);
  for (const format of REPORT_FORMATS) expect(print(format, report)).toContain(report.causes[0].advice);
});
