import { expect, it } from "vitest";
import { createFinding } from "../findings/create.ts";
import { fixLines } from "./fix-text.ts";

const left = (cause, severity, pointer) => ({
  finding: createFinding(
    { id: "source/invalid-schema", cause, harm: "none", title: "" },
    { tool: "t", message: "", severity, pointer },
  ),
  reason: "No patch.",
});

it("names each cause that is left, the errors first, and none that another explains", () => {
  const findings = [
    left("non-string-enum", "warning", "/a"),
    left("non-string-enum", "warning", "/b"),
    left("root-union", "error", ""),
    left("open-root", "warning", ""),
  ];
  expect(fixLines([{ name: "t", applied: [], left: findings }], []).slice(0, -1)).toEqual([
    "Left `t`: The root of a schema is a union. No patch.",
    "Left `t` at /a and 1 more location: An `enum` has values that are not strings. No patch.",
  ]);
});
