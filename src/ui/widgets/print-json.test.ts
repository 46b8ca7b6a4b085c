import fc from "fast-check";
import { expect, it } from "vitest";
import { pointerAtLine, printJson, rangeOf } from "./print-json.ts";

it("prints JSON that reads back as the same value", () => {
  fc.assert(
    fc.property(fc.json(), (text) => {
      expect(JSON.stringify(JSON.parse(printJson(JSON.parse(text)).text))).toBe(
        JSON.stringify(JSON.parse(text)),
      );
    }),
    { seed: 1 },
  );
});

it("maps pointers to lines and back", () => {
  const printed = printJson({ "a/b": { list: [{ type: "string" }] }, z: 1 });
  expect(printed.text.split("\n")[3]).toBe('      { "type": "string" }');
  expect(rangeOf(printed, "/a~1b")).toEqual({ first: 2, last: 6 });
  expect(rangeOf(printed, "/a~1b/list/0/type")).toEqual({ first: 4, last: 4 });
  expect([1, 5, 7].map((line) => pointerAtLine(printed, line))).toEqual(["", "/a~1b/list", "/z"]);
});
