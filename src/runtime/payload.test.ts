import { expect, it } from "vitest";
import { parsePayload } from "./payload.ts";

const nested = (levels) => `${'{"a":'.repeat(levels)}1${"}".repeat(levels)}`;

it("gives the arguments, or the position of the error", () => {
  expect(parsePayload('{"a": 1}')).toEqual({ ok: true, value: { value: { a: 1 } } });
  expect(parsePayload('{"a": [9007199254740993]}').value.digits).toEqual({ "/a/0": "9007199254740993" });
  expect(parsePayload('{\n  "a": nope }').problem.position).toEqual({ line: 2, column: 8 });
  expect(parsePayload("[1]").problem.message).toContain("must be a JSON object");
  for (const text of ["", '{"a": 1,}', "// note\n{}"])
    expect(parsePayload(text).problem.message).toMatch(/^Line \d+, column \d+: \S/);
});

it("limits a call to 200 levels", () => {
  expect(parsePayload(nested(200)).ok).toBe(true);
  expect(parsePayload(nested(201)).problem.message).toContain("200 levels");
});
