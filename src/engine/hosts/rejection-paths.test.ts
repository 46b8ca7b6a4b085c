import { expect, it } from "vitest";
import { rejectionPaths } from "./rejection-paths.ts";

it.each([
  ["Not that at to", ["to"]],
  ["Required at items[0].id\nRequired at name", ["items[0].id"]],
  ['Too small at range.end"}]}', ["range.end"]],
  ["range.end: Too small", ["range.end"]],
  ["start: Must not be at midnight", ["midnight", "start"]],
  ["Give at least one filter", []],
])("reads %j", (issues, paths) => {
  expect(rejectionPaths(issues)).toEqual(paths);
});
