import fc from "fast-check";
import type { Json, JsonObject } from "../../json/value.ts";
import type { Dialect } from "../../schema/dialect.ts";

// Few keys and small values, so that random values often meet random schemas.
const key = fc.constantFrom("a", "b", "c", "a/b");
const keys = fc.uniqueArray(key, { minLength: 1, maxLength: 2 });
const count = fc.nat(3);
const number = fc.constantFrom(-1, 0, 1, 1.5, 2, 3, 6, 2 ** 53);
const pattern = fc.constantFrom("^a", "b$", "^.$", "/");
const type = fc.constantFrom("object", "array", "string", "number", "integer", "boolean", "null");
const primitive = fc.oneof(number, fc.constantFrom<Json>("", "a", "ab", "abc", "😀", "1", true, false, null));

export const jsonValue = fc.letrec<{ value: Json }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    primitive,
    fc.array(tie("value"), { maxLength: 3 }),
    fc.dictionary(key, tie("value"), { maxKeys: 3, noNullPrototype: true }),
  ),
})).value;

type Part = fc.Arbitrary<object>;
const record = (model: Record<string, fc.Arbitrary<unknown>>): Part =>
  fc.record(model, { noNullPrototype: true });

function parts(dialect: Dialect, same: fc.Arbitrary<Json>, inner: fc.Arbitrary<Json>): Part[] {
  const named = (names: fc.Arbitrary<string>, schema: fc.Arbitrary<unknown>): Part =>
    fc.dictionary(names, schema, { minKeys: 1, maxKeys: 3, noNullPrototype: true });
  const some = (schema: fc.Arbitrary<Json>): Part => fc.array(schema, { minLength: 1, maxLength: 3 });
  const tagged = (tag: string): Part =>
    inner.map((b) => ({ type: "object", properties: { a: { enum: [tag] }, b }, required: ["a"] }));
  const all = [
    record({ type }),
    record({ type, nullable: fc.boolean() }),
    record({ type: fc.uniqueArray(type, { minLength: 2, maxLength: 3 }) }),
    record({ type: fc.constant("object"), properties: named(key, inner) }),
    record({ type: fc.constant("array"), items: inner }),
    record({ oneOf: fc.tuple(tagged("a"), tagged("ab")) }),
    record({ enum: fc.array(jsonValue, { minLength: 1, maxLength: 3 }) }),
    record({ properties: named(key, inner) }),
    record({ patternProperties: named(pattern, inner) }),
    record({ additionalProperties: fc.oneof(inner, fc.constant(false)) }),
    record({ required: keys }),
    record({ pattern }),
    record({ uniqueItems: fc.boolean() }),
    record({ multipleOf: fc.constantFrom(0.5, 2, 3) }),
    record({ not: same }),
    record({ default: jsonValue, description: fc.constant("d") }),
    ...["minimum", "maximum"].map((keyword) => record({ [keyword]: number })),
    ...["allOf", "anyOf", "oneOf"].map((keyword) => record({ [keyword]: some(same) })),
    ...["Length", "Items", "Properties"].flatMap((what) => [
      record({ [`min${what}`]: count }),
      record({ [`max${what}`]: count }),
    ]),
  ];
  const since = (first: Dialect, ...more: Part[]): Part[] =>
    ORDER.indexOf(dialect) >= ORDER.indexOf(first) ? more : [];
  return [
    ...all,
    dialect === "2020-12"
      ? record({ prefixItems: some(inner) })
      : record({ items: some(inner), additionalItems: inner }),
    dialect === "draft-04"
      ? record({ minimum: number, exclusiveMinimum: fc.boolean() })
      : record({ exclusiveMinimum: number }),
    dialect.startsWith("draft-")
      ? record({ dependencies: named(key, fc.oneof(keys, same)) })
      : fc.oneof(
          record({ dependentRequired: named(key, keys) }),
          record({ dependentSchemas: named(key, same) }),
        ),
    ...since(
      "draft-06",
      record({ const: jsonValue }),
      record({ contains: inner }),
      record({ propertyNames: inner }),
    ),
    ...since("draft-07", record({ if: same, then: same, else: same })),
    ...since("2019-09", record({ contains: inner, minContains: count, maxContains: count })),
  ];
}

const ORDER: Dialect[] = ["draft-04", "draft-06", "draft-07", "2019-09", "2020-12"];

/** Schemas of one dialect, recursive ones among them. A `$ref` to the root stands only where input has been read. */
export function jsonSchema(dialect: Dialect): fc.Arbitrary<JsonObject> {
  const folder = dialect.startsWith("draft-") ? "definitions" : "$defs";
  const booleans = dialect === "draft-04" ? [] : [true, false];
  const leaf = fc.oneof(record({ type }), fc.constantFrom<Json>({}, ...booleans)) as fc.Arbitrary<Json>;
  const level = (depth: number, refs: Part[]): fc.Arbitrary<Json> => {
    if (depth === 0) return leaf;
    const same = fc.oneof(leaf, level(depth - 1, refs));
    const inner = fc.oneof(
      { arbitrary: same, weight: 6 },
      { arbitrary: fc.constant({ $ref: "#" }), weight: 1 },
    );
    const part = fc.oneof(...parts(dialect, same, inner), ...refs);
    return fc.array(part, { minLength: 1, maxLength: 3 }).map((list) => Object.assign({}, ...list));
  };
  const ref = fc.constant({ $ref: `#/${folder}/shared` });
  return fc
    .tuple(level(3, [ref, ref, ref]), level(2, []))
    .map(([root, shared]) => JSON.parse(JSON.stringify({ ...(root as JsonObject), [folder]: { shared } })));
}
