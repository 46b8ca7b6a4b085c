import { expect, it } from "vitest";
import { createFinding } from "../findings/create.ts";
import { fixLines } from "./fix-text.ts";

const left = (cause, severity, pointer) =>
  createFinding(
    { id: "source/invalid-schema", cause, harm: "none", title: "", advice: "Ask." },
    { tool: "t", message: "It breaks.", severity, pointer },
  );

it("names each cause that is left, the errors first, and none that another explains", () => {
  const findings = [
    left("non-string-enum", "warning", "/a"),
    left("non-string-enum", "warning", "/b"),
    left("root-union", "error", ""),
    left("open-root", "warning", ""),
  ];
  expect(fixLines([{ name: "t", applied: [], left: findings }], []).slice(0, -1)).toEqual([
    "Left `t`: The root of a schema is a union. Advice (not tried): Ask.",
    "Left `t` at /a and 1 more location: An `enum` has values that are not strings. Advice (not tried): Ask.",
  ]);
});

it("gives a location one line, even if a fix leaves a finding there", () => {
  const applied = [
    {
      id: "array-items",
      cause: "array-without-items",
      safety: "safe",
      title: "Add it",
      target: "input",
      pointer: "/a",
    },
  ];
  const lines = fixLines([{ name: "t", applied, left: [left("array-without-items", "warning", "/a")] }], []);
  expect(lines.slice(0, -1)).toEqual([
    "Partly fixed `t` at /a: Add it. Still: It breaks. Advice (not tried): Ask.",
  ]);
});

it("gives several locations one title only if it is true of them all", () => {
  const linesFor = (...titles) => {
    const fix = { id: "inline-ref", cause: "unfollowed-ref", safety: "safe", target: "input" };
    const applied = titles.map((title, index) => ({ ...fix, title, pointer: `/${index}` }));
    return fixLines([{ name: "t", applied, left: [] }], []).slice(0, -1);
  };
  expect(linesFor("Inline A", "Inline A")).toEqual(["Fixed `t` at /0 and 1 more location: Inline A"]);
  expect(linesFor("Inline A", "Inline B")).toEqual([
    "Fixed `t` at /0: Inline A. Similar at 1 more location.",
  ]);
});
