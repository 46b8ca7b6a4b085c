import { expect, test } from "vitest";
import { nearestSubschema } from "./published.ts";

const object = (properties) => ({ type: "object", properties });
const root = {
  ...object({
    plain: object({ a: {} }),
    byRef: { $ref: "#/$defs/A" },
    either: { oneOf: [object({ a: {} }), object({ b: {} })] },
    maybe: { anyOf: [{ type: "null" }, { type: "array", items: {} }] },
    both: { allOf: [object({ a: {} }), object({ b: {} })] },
  }),
  $defs: { A: object({ next: { $ref: "#/$defs/A" }, 0: {} }) },
};

test.each([
  ["wrapped in anyOf", "/properties/plain/anyOf/0/properties/a", "/properties/plain/properties/a"],
  ["inlined", "/properties/byRef/properties/next/properties/0", "/$defs/A/properties/0"],
  ["oneOf respelled", "/properties/either/anyOf/1/properties/b", "/properties/either/oneOf/1/properties/b"],
  [
    "respelled and wrapped",
    "/properties/either/anyOf/0/anyOf/1/properties/b",
    "/properties/either/oneOf/1/properties/b",
  ],
  ["folded", "/properties/maybe/items", "/properties/maybe/anyOf/1/items"],
  ["merged", "/properties/both/properties/b", "/properties/both/allOf/1/properties/b"],
  ["added", "/properties/plain/properties/new/items", "/properties/plain"],
  ["added to a circle", "/properties/byRef/properties/new", "/properties/byRef"],
])("a pointer finds its way back from a schema that was %s", (_, rewritten, source) => {
  expect(nearestSubschema(root, rewritten)).toBe(source);
});
