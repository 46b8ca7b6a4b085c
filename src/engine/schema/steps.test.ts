import { expect, test } from "vitest";
import { subschemaName } from "../clients/wording.ts";
import { KEYWORDS } from "./keywords.ts";
import { nearestProperty, schemaSteps } from "./steps.ts";

test.each([...KEYWORDS.keys(), "0", ""])("a property or definition named `%s` is no keyword", (name) => {
  const property = `/$defs/${name}/properties/${name}`;
  const pointer = `${property}/items/anyOf/1/dependentSchemas/${name}/not`;
  expect(schemaSteps(pointer).map(({ keyword }) => keyword)).toEqual(
    "$defs properties items anyOf dependentSchemas not".split(" "),
  );
  expect(nearestProperty(pointer)).toBe(property);
  expect(subschemaName(pointer)).toBe(`\`${name}.${name}[]\``);
});

test("each step has its unescaped key, and its pointer from the root", () => {
  expect(schemaSteps("/properties/a~1b/items/0")).toEqual([
    { keyword: "properties", key: "a/b", pointer: "/properties/a~1b" },
    { keyword: "items", key: "0", pointer: "/properties/a~1b/items/0" },
  ]);
});
