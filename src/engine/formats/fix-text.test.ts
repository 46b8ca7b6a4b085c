import { expect, it } from "vitest";
import { fixLines } from "./fix-text.ts";

const left = (cause, severity, pointer) => ({
  finding: { cause, severity, pointer, schema: "input" },
  reason: "No patch.",
});

it("names each cause that is left, the errors first, though they share a reason", () => {
  const findings = [
    left("non-string-enum", "warning", "/a"),
    left("non-string-enum", "warning", "/b"),
    left("root-union", "error", ""),
  ];
  expect(fixLines([{ name: "t", applied: [], left: findings }], []).slice(0, -1)).toEqual([
    "Left `t`: The root of a schema is a union. No patch.",
    "Left `t` at /a and 1 more place: An `enum` holds values that are not strings. No patch.",
  ]);
});
