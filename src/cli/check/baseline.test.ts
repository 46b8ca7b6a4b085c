import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { matchFindings } from "../../engine/findings/identity.ts";
import { applyBaseline } from "../../engine/report/baseline.ts";
import { loadRules } from "../../engine/run/rules.ts";
import { baselineText, parseBaseline } from "./baseline.ts";

const newFindings = (findings, known) => matchFindings(findings, known).fresh;

// Users commit these files. Never change a frozen one.
const frozen = readFileSync(new URL("./frozen/baseline-1.json", import.meta.url), "utf8");
const a = {
  tool: "a",
  schema: "input",
  pointer: "/properties/x",
  rule: "source/untyped-property",
  client: null,
  severity: "warning",
};
const b = {
  tool: "b",
  schema: "output",
  pointer: "",
  rule: "codex/example",
  client: "codex",
  severity: "error",
};

it("reads and writes format 1", () => {
  expect(parseBaseline(frozen, "b.json")).toEqual([a, b]);
  expect(baselineText([{ ...b, message: "Left out." }, a])).toBe(frozen.replaceAll("\r", ""));
  expect(parseBaseline(baselineText([]), "b.json")).toEqual([]);
});

it("rejects what it cannot rely on", () => {
  expect(() => parseBaseline(frozen.replace(": 1", ": 2"), "b.json")).toThrow(/newer Wiretype/);
  expect(() => parseBaseline(frozen.replace('"rule"', '"r"'), "b.json")).toThrow(/Finding 1 .* incomplete/);
  expect(() => parseBaseline("[]", "b.json")).toThrow(/not a Wiretype baseline/);
});

it("counts a finding as new when it repeats or has become more severe", () => {
  expect(
    newFindings(
      [
        { ...a, message: "Reworded." },
        { ...b, severity: "info" },
      ],
      [a, b],
    ),
  ).toEqual([]);
  expect(newFindings([a, a], [a])).toEqual([a]);
  expect(newFindings([{ ...a, severity: "error" }], [a])).toHaveLength(1);
});

it("still knows every rule that a released baseline can name", async () => {
  const released = JSON.parse(readFileSync(new URL("./frozen/rule-ids-1.json", import.meta.url), "utf8"));
  const ids = (await loadRules()).map(({ id }) => id);
  expect(released.filter((id) => !ids.includes(id))).toEqual([]);
});

it("covers a finding whose rule has another stage, cause or grade than when it was written", () => {
  const entry = { ...b, rule: "codex/compaction", severity: "info" };
  const finding = { ...entry, severity: "warning", stage: "openai", cause: "other" };
  const scope = { clients: ["codex"], hasTool: () => true };
  expect(applyBaseline([finding], [entry], scope)).toMatchObject({ fresh: [], stale: [] });
  expect(applyBaseline([{ ...finding, severity: "error" }], [entry], scope)).toMatchObject({
    fresh: [{}],
    stale: [],
  });
});

it("covers a provider's known problem on every route that ends in that provider, and no other", () => {
  const known = { ...a, rule: "anthropic/property-key", client: "anthropic", severity: "error" };
  const onRoute = { ...known, client: "opencode", stage: "anthropic" };
  const elsewhere = { ...onRoute, pointer: "/properties/y" };
  const scope = { clients: ["anthropic", "opencode"], hasTool: () => true };
  expect(applyBaseline([known, onRoute, elsewhere], [known], scope)).toMatchObject({
    fresh: [elsewhere],
    stale: [],
  });
});

it("keeps, in an update, the entries of clients and tools that the run did not check", () => {
  const ofCursor = { ...b, client: "cursor" };
  const note = { ...a, rule: "catalog/null-for-optional", severity: "info" };
  const ofSlow = { ...b, tool: "slow" };
  const ofOther = { ...b, tool: "other" };
  const stopped = { ...a, tool: "slow", rule: "analysis/stopped", harm: "not-checked" };
  const scope = { clients: ["codex"], hasTool: (name) => name !== "other" };
  expect(applyBaseline([a, stopped], [b, ofCursor, note, ofSlow, ofOther, stopped], scope)).toEqual({
    fresh: [a, stopped],
    stale: [b],
    updated: [a, ofCursor, note, ofSlow, ofOther, stopped],
  });
});
