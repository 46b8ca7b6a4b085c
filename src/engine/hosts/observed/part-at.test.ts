import { expect, it } from "vitest";
import { withSites } from "./part-at.ts";

const at = (file, line) => [{ file, line, column: 1 }];
const part = (pointer, more) => ({ schema: "input", pointer, bodyPointer: pointer, sites: [], ...more });
const tool = {
  name: "edit",
  registration: at("server.js", 9),
  parts: [
    part(""),
    part("/properties/range", { key: "range", parent: 0, sites: at("shapes.js", 2) }),
    part("/properties/range/properties/from", { key: "from", parent: 1, sites: at("shapes.js", 3) }),
  ],
};

it.each([
  ["/properties/gone", "server.js", 9],
  ["/properties/range/properties/gone", "shapes.js", 2],
])("the removed argument %s has its parent's line, not a sibling's", (pointer, file, line) => {
  expect(withSites([{ tool: "edit", schema: "input", pointer }], [tool])).toMatchObject([
    { file, position: { line } },
  ]);
});
