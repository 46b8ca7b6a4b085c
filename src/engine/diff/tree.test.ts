import { expect, test } from "vitest";
import { diffSchemas } from "./index.ts";
import { schemaTree } from "./tree.ts";

const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
const tagged = (kind, properties = {}) =>
  object({ kind: { const: kind }, ...properties }, { required: ["kind"] });
const treeOf = (before, after = before) => schemaTree(before, after, diffSchemas(before, after));
const rows = (node) => [node, ...node.children.flatMap(rows)];
const outline = (node, indent = "") => [
  [indent + node.label, !node.before && "+", !node.after && "-", ...node.differences.map(({ kind }) => kind)]
    .filter(Boolean)
    .join(" "),
  ...node.children.flatMap((child) => outline(child, `${indent}  `)),
];

test("branches line up by their tag, and each difference is on its row", () => {
  const tree = treeOf(
    object({ target: { oneOf: [tagged("a", { n: { type: "integer" } }), tagged("b")] }, same: {} }),
    object({ same: {}, target: { anyOf: [tagged("c"), tagged("a", { n: { type: "number" } })] } }),
  );
  expect(outline(tree)).toEqual([
    "arguments",
    "  target",
    '    kind: "a"',
    "      kind",
    "      n widened",
    '    kind: "b" - narrowed',
    "      kind -",
    '    kind: "c" + widened',
    "      kind +",
    "  same",
  ]);
  expect(tree.children.map(({ changedBelow }) => changedBelow)).toEqual([true, false]);
  expect(new Set(rows(tree).map(({ id }) => id)).size).toBe(rows(tree).length);
});

test("a side tells its types, constraints, `$ref`, cycle and dangling marks", () => {
  const node = object(
    {
      name: { type: "string", minLength: 1, maxLength: 80, default: "a", description: "Shown." },
      next: { $ref: "#/$defs/Node" },
      lost: { $ref: "#/$defs/Gone" },
    },
    { required: ["name"] },
  );
  const [name, next, lost] = treeOf({ $ref: "#/$defs/Node", $defs: { Node: node } }).children;
  expect(name.before).toMatchObject({
    pointer: "/$defs/Node/properties/name",
    types: ["string"],
    typeDeclared: true,
    required: true,
    constraints: '1 to 80 characters · default "a"',
    description: "Shown.",
  });
  expect(next).toMatchObject({
    before: { types: ["object"], typeDeclared: false, ref: "Node", cycle: true },
    children: [],
  });
  expect(lost.before).toMatchObject({ types: null, dangling: true });
});

test("the two spellings of nullable line up", () => {
  const tree = treeOf(
    { anyOf: [object({ a: {} }), { type: "null" }] },
    object({ a: {} }, { type: ["object", "null"] }),
  );
  expect(outline(tree)).toEqual(["arguments", "  a"]);
});

test("a tree that doubles at each level is cut, and still shows a change below the cut", () => {
  const doubling = (last) => {
    const $defs = { 50: last };
    for (let i = 0; i < 50; i++)
      $defs[i] = object({ a: { $ref: `#/$defs/${i + 1}` }, b: { $ref: `#/$defs/${i + 1}` } });
    return { $ref: "#/$defs/0", $defs };
  };
  const all = rows(treeOf(doubling({ maximum: 2 }), doubling({ maximum: 1 })));
  expect(all.length).toBeLessThanOrEqual(4000);
  expect(all.filter(({ differences }) => differences.length > 0)).toMatchObject([{ cut: true }]);
});
