import { expect, test } from "vitest";
import { interleave } from "./interleave.ts";

test("a line that only gained a comma is shown once, as unchanged", () => {
  expect(interleave('{\n"a": 1,\n"b": 2\n}', '{\n"b": 2,\n"c": 3\n}')).toEqual([
    { text: "{", before: 1, after: 1 },
    { text: '"a": 1,', before: 2 },
    { text: '"b": 2,', before: 3, after: 2 },
    { text: '"c": 3', after: 3 },
    { text: "}", before: 4, after: 4 },
  ]);
});
