import { expect, test } from "vitest";
import { releaseLine } from "./review-summary.ts";
import type { Report, ReviewSummary } from "./types.ts";

test.each([
  ["changed", "Major release: it breaks callers of 1 tool."],
  ["added", "Major release: it breaks callers."],
] as const)("only a tool that was there before has callers to count: %s", (status, line) => {
  const finding = { rule: "review/call-broken", tool: "find", severity: "error", breaksCallers: true };
  const tools = [{ tool: "find", status }];
  const review: ReviewSummary = { tools, fixed: [], harmless: [], release: "major", against: "old.json" };
  expect(releaseLine({ findings: [finding] } as Report, review)).toBe(line);
});
