/** Random schemas and values for property tests, with so few keys and numbers that values often match schemas. */

import fc from "fast-check";
import { isObject, type Json, type JsonObject, toJson } from "../../json/value.ts";
import { DIALECT_URIS, type Dialect, isSince } from "../dialect.ts";
import { KEYWORDS } from "../keywords.ts";
import { JSON_TYPES } from "../types.ts";
import { mapSubschemas, type Schema } from "../walk.ts";

const key = fc.constantFrom("a", "b", "c", "a/b");
const keys = fc.uniqueArray(key, { minLength: 1, maxLength: 2 });
const count = fc.nat(3);
const number = fc.constantFrom(-1, 0, 1, 1.5, 2, 3, 6, 2 ** 53);
const pattern = fc.constantFrom("^a", "b$", "^.$", "/");
const type = fc.constantFrom(...JSON_TYPES);
const text = fc.constantFrom("", "a", "ab", "abc", "😀", "1", "true");
const scalar = fc.oneof(number, text, fc.constantFrom(true, false, null));

export const jsonValue = fc.letrec<{ value: Json }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    scalar,
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
})).value;

/** A few keywords, which are joined with others into one subschema. */
type Fragment = fc.Arbitrary<object>;
const record = (model: Record<string, fc.Arbitrary<unknown>>): Fragment =>
  fc.record(model, { noNullPrototype: true });
const named = (names: fc.Arbitrary<string>, value: fc.Arbitrary<unknown>): Fragment =>
  fc.dictionary(names, value, { minKeys: 1, maxKeys: 3, noNullPrototype: true });
const some = (value: fc.Arbitrary<unknown>): Fragment => fc.array(value, { minLength: 1, maxLength: 3 });

/** `same` gives subschemas for the same value, and `inner` those for a key or an item. */
function fragments(dialect: Dialect, same: fc.Arbitrary<Json>, inner: fc.Arbitrary<Json>): Fragment[] {
  const tagged = (tag: string): Fragment =>
    inner.map((b) => ({ type: "object", properties: { a: { enum: [tag] }, b }, required: ["a"] }));
  const rest = fc.oneof(inner, fc.constant(false));
  const members = fc.oneof(same, record({ properties: named(key, inner) }), record({ contains: inner }));
  const closing = (keyword: string): Fragment[] => [
    record({ [keyword]: rest }),
    record({ [keyword]: rest, anyOf: some(members) }),
    record({ [keyword]: rest, allOf: some(record({ oneOf: some(members) })) }),
  ];
  // Each keyword comes in every dialect, since one that a dialect does not know must be ignored there.
  const later = (first: Dialect, ...more: Fragment[]): Fragment[] =>
    isSince(dialect, first) ? more : [fc.oneof(...more)];
  return [
    record({ type }),
    record({ type, nullable: fc.boolean() }),
    record({ type: fc.uniqueArray(type, { minLength: 2, maxLength: 3 }) }),
    record({ type: fc.constant("object"), properties: named(key, inner) }),
    record({ type: fc.constant("array"), items: inner }),
    record({ oneOf: fc.tuple(tagged("a"), tagged("ab")) }),
    record({ enum: some(jsonValue) }),
    record({ properties: named(key, inner) }),
    record({ patternProperties: named(pattern, inner) }),
    record({ additionalProperties: rest }),
    record({ required: keys }),
    record({ pattern }),
    record({ uniqueItems: fc.boolean() }),
    record({ multipleOf: fc.constantFrom(0.5, 2, 3) }),
    record({ not: same }),
    record({ default: jsonValue, description: fc.constant("d") }),
    fc.constantFrom({ deprecated: true }, { readOnly: true }, { examples: [1], title: "t" }),
    ...["minimum", "maximum"].map((keyword) => record({ [keyword]: number })),
    ...["allOf", "anyOf", "oneOf"].map((keyword) => record({ [keyword]: some(same) })),
    ...["Length", "Items", "Properties"].flatMap((what) => [
      record({ [`min${what}`]: count }),
      record({ [`max${what}`]: count }),
    ]),
    dialect === "2020-12"
      ? record({ prefixItems: some(inner) })
      : record({ items: some(inner), additionalItems: inner }),
    dialect === "draft-04"
      ? record({ minimum: number, exclusiveMinimum: fc.boolean() })
      : fc.oneof(record({ exclusiveMinimum: number }), record({ exclusiveMaximum: number })),
    ...(isSince(dialect, "2019-09") ? [] : [record({ dependencies: named(key, fc.oneof(keys, same)) })]),
    ...later(
      "draft-06",
      record({ const: jsonValue }),
      record({ contains: inner }),
      record({ propertyNames: inner }),
    ),
    ...later("draft-07", record({ if: same, then: same, else: same })),
    ...later(
      "2019-09",
      record({ contains: inner, minContains: count, maxContains: count }),
      record({ dependentRequired: named(key, keys) }),
      record({ dependentSchemas: named(key, same) }),
      ...closing("unevaluatedProperties"),
      ...closing("unevaluatedItems"),
    ),
  ];
}

/** `recursion` occurs only below a key or an item, so that no cycle stays on one value. */
function subschema(
  dialect: Dialect,
  depth: number,
  recursion: Json[],
  refs: Fragment[] = [],
): fc.Arbitrary<Json> {
  const booleans = dialect === "draft-04" ? [] : [true, false];
  const leaf = fc.oneof(record({ type }), fc.constantFrom<Json>({}, ...booleans)) as fc.Arbitrary<Json>;
  if (depth === 0) return leaf;
  const same = fc.oneof(leaf, subschema(dialect, depth - 1, recursion, refs));
  const inner = fc.oneof({ arbitrary: same, weight: 6 }, ...recursion.map((ref) => fc.constant(ref)));
  return some(fc.oneof(...fragments(dialect, same, inner), ...refs)).map((list) =>
    Object.assign({}, ...(list as object[])),
  );
}

function withDefinition(
  dialect: Dialect,
  $ref: string,
  recursion: Json[],
  assemble: (main: JsonObject, definition: JsonObject) => JsonObject,
  depth = 3,
): fc.Arbitrary<JsonObject> {
  const ref = fc.constant({ $ref });
  return fc
    .tuple(subschema(dialect, depth, recursion, [ref, ref, ref]), subschema(dialect, depth - 1, recursion))
    .map(
      ([main, definition]) => toJson(assemble(main as JsonObject, definition as JsonObject)) as JsonObject,
    );
}

const DYNAMIC: Partial<Record<Dialect, { anchor: JsonObject; ref: JsonObject }>> = {
  "2019-09": { anchor: { $recursiveAnchor: true }, ref: { $recursiveRef: "#" } },
  "2020-12": { anchor: { $dynamicAnchor: "node" }, ref: { $dynamicRef: "#node" } },
};

/** Schemas of one dialect, recursive ones among them. They do not say their dialect. */
export function jsonSchema(dialect: Dialect): fc.Arbitrary<JsonObject> {
  const folder = isSince(dialect, "2019-09") ? "$defs" : "definitions";
  const plain = withDefinition(dialect, `#/${folder}/shared`, [{ $ref: "#" }], (root, shared) => ({
    ...root,
    [folder]: { shared },
  }));
  const dynamic = DYNAMIC[dialect];
  if (!dynamic) return plain;
  const extending = withDefinition(dialect, "shared", [dynamic.ref], (root, shared) => ({
    $id: "https://example.com/root",
    ...dynamic.anchor,
    ...root,
    $defs: { shared: { $id: "shared", ...dynamic.anchor, ...shared } },
  }));
  return fc.oneof({ arbitrary: plain, weight: 3 }, extending);
}

/** A tool's schema with one property `v`, which may refer to the definition `T`. */
export function toolSchema(dialect: Dialect): fc.Arbitrary<JsonObject> {
  const assemble = (v: JsonObject, T: JsonObject): JsonObject => ({
    type: "object",
    properties: { v },
    $defs: { T },
  });
  return withDefinition(dialect, "#/$defs/T", [], assemble, 2);
}

/** Plain schemas that some value is sure to pass. */
export const satisfiableSchema = fc.letrec<{ schema: JsonObject }>((tie) => ({
  schema: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom<JsonObject>(
      { type: "boolean" },
      { enum: ["a", 1, null] },
      {},
      { type: ["string", "null"] },
    ),
    fc.integer({ min: -50, max: 50 }).map((low) => ({ type: "integer", minimum: low, maximum: low + 3 })),
    fc.nat(12).map((low) => ({ type: "string", minLength: low, maxLength: low + 2 })),
    fc.tuple(tie("schema"), count).map(([items, minItems]) => ({ type: "array", items, minItems })),
    fc.array(tie("schema"), { minLength: 1, maxLength: 3 }).map((anyOf) => ({ anyOf })),
    fc
      .dictionary(fc.constantFrom("a/b", "~", "constructor", "id"), tie("schema"))
      .map((properties) => ({ type: "object", properties, required: Object.keys(properties) })),
  ),
})).schema;

/** Keywords with values of any kind, as a careless generator or a typo leaves them. */
export const malformedSchema = fc.letrec<{ schema: JsonObject }>((tie) => ({
  schema: fc.dictionary(
    fc.constantFrom(...KEYWORDS.keys(), "nullable"),
    fc.oneof(
      { maxDepth: 2 },
      fc.oneof(
        jsonValue,
        type,
        fc.constantFrom("#", "#/nowhere", "#/not", "(", ...Object.values(DIALECT_URIS)),
      ),
      tie("schema"),
      some(tie("schema")) as fc.Arbitrary<Json>,
      named(key, tie("schema")) as fc.Arbitrary<Json>,
    ),
    { maxKeys: 5, noNullPrototype: true },
  ),
})).schema;

type Edit = (node: JsonObject, other: JsonObject) => JsonObject;

/** Small edits, some of which keep the meaning. */
const EDITS: Edit[] = [
  (node, other) => ({ ...node, ...other }),
  (_, other) => other,
  (node) => Object.fromEntries(Object.entries(node).slice(1)),
  (node) => ({ allOf: [...Object.entries(node).map(([name, value]) => ({ [name]: value })), {}] }),
  (node, other) => ({ anyOf: [other, node] }),
  (node, other) => ({ oneOf: [node, other] }),
  (node, other) => ({ anyOf: [node, { ...node, ...other }] }),
  ({ oneOf, ...node }) => (Array.isArray(oneOf) ? { ...node, anyOf: oneOf.toReversed() } : node),
  ({ anyOf, ...node }) => (anyOf ? { ...node, oneOf: anyOf } : node),
  (node) => ({ anyOf: JSON_TYPES.map((each) => ({ allOf: [{ type: each }, node] })) }),
];

/** A schema, and the same one after a small edit of one subschema. */
export function editedSchema(dialect: Dialect): fc.Arbitrary<[JsonObject, JsonObject]> {
  const other = subschema(dialect, 1, []) as fc.Arbitrary<JsonObject>;
  return fc
    .tuple(jsonSchema(dialect), fc.nat(), fc.constantFrom(...EDITS), other)
    .map(([schema, choice, edit, added]) => {
      let seen = 0;
      const rewrite = (node: Schema, chosen: number): Json => {
        if (!isObject(node)) return node;
        const isChosen = seen++ === chosen;
        const copy = mapSubschemas(node, (child) => rewrite(child, chosen));
        if (!isChosen) return copy;
        // What `$ref`s point at stays where it is.
        const { $id, $defs, definitions, $dynamicAnchor, $recursiveAnchor, ...rest } = copy;
        return toJson({ $id, $defs, definitions, $dynamicAnchor, $recursiveAnchor, ...edit(rest, added) });
      };
      rewrite(schema, -1);
      const chosen = choice % seen;
      seen = 0;
      return [schema, rewrite(schema, chosen) as JsonObject];
    });
}
