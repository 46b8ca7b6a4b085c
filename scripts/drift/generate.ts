import fc from "fast-check";
import type { Tool } from "../../src/engine/catalog/types.ts";
import type { Json, JsonObject } from "../../src/engine/json/value.ts";
import { DIALECT_URIS } from "../../src/engine/schema/dialect.ts";
import { toolSchema } from "../../src/engine/schema/testing/arbitraries.ts";

type Part = fc.Arbitrary<object>;

const one = <T extends Json>(...values: T[]): fc.Arbitrary<T> => fc.constantFrom(...values);
const all = (members: Record<string, fc.Arbitrary<unknown>>): Part =>
  fc.record(members, { noNullPrototype: true });
const merged = (...parts: Part[]): Part => fc.tuple(...parts).map((objects) => Object.assign({}, ...objects));
const atTimes = (oneIn: number, part: Part): Part =>
  fc.oneof({ weight: oneIn - 1, arbitrary: fc.constant({}) }, { weight: 1, arbitrary: part });
const some = (members: Record<string, fc.Arbitrary<unknown>>, oneIn = 3): Part =>
  merged(...Object.entries(members).map(([key, value]) => atTimes(oneIn, all({ [key]: value }))));

const NAMES = [
  "id",
  "query",
  "prompt",
  "limit",
  "tags",
  "filter",
  "type",
  "items",
  "a/b",
  "a",
  "b",
  "c",
  "strict",
];
const TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];
const typeOf = (name: string): fc.Arbitrary<Json> =>
  fc.oneof({ weight: 5, arbitrary: one(name) }, { weight: 1, arbitrary: one([name, "null"]) });

const count = fc.nat(4);
const notes = some({
  description: one("A value.", "Pass null to clear it.", ""),
  title: one("Value"),
  default: one<Json>(null, null, "a", 1, { strict: true }, [[1]]),
});
const text = merged(
  all({ type: typeOf("string") }),
  some({ minLength: one(0, 1), maxLength: one(40, 80), pattern: one("^[a-z]+$", "^(?!x).+$", "[(?=]|.") }, 4),
  some({ format: one("date", "date-time", "email", "uri", "uuid", "hostname", "binary") }),
);
const number = merged(
  all({ type: fc.oneof(typeOf("integer"), typeOf("number")) }),
  some({ minimum: one(0, 1, Number.MIN_SAFE_INTEGER), maximum: one(100, Number.MAX_SAFE_INTEGER) }),
  some({ exclusiveMinimum: one(0), exclusiveMaximum: one(9), multipleOf: one(2), format: one("int32") }, 8),
);
const choice = fc.oneof(
  all({ type: typeOf("string"), enum: one<Json>(["a", "b"], ["a"], ["a", null]) }),
  all({ type: typeOf("integer"), enum: one([1, 2]) }),
  all({ enum: one<Json>(["a", "b"], [1, "a", true], [1.5, 2], ["a", null], [{ a: 1 }], ["", "a"]) }),
  merged(some({ type: typeOf("string") }), all({ const: one<Json>("a", "a", 1, null) })),
);
const reference = all({
  $ref: one("#/$defs/A", "#/$defs/A", "#/$defs/B", "#/$defs/B", "#", "#/properties/id"),
});
const leaf = fc.oneof(
  { weight: 6, arbitrary: text },
  { weight: 4, arbitrary: number },
  { weight: 3, arbitrary: choice },
  { weight: 2, arbitrary: all({ type: typeOf("boolean") }) },
  { weight: 1, arbitrary: some({ type: one("object", "array", "null") }, 2) },
  { weight: 1, arbitrary: all({ type: fc.uniqueArray(one(...TYPES), { minLength: 2, maxLength: 3 }) }) },
  { weight: 1, arbitrary: all({ type: one("string"), nullable: fc.boolean() }) },
);

/** What servers get wrong. Each is rare, since it often decides the fate of its whole tool. */
const invalidSchema = one<JsonObject>(
  { $ref: "#/$defs/Missing" },
  { type: "string", pattern: "^[a-z\\_]+$" },
  { type: "number", minimum: 0, exclusiveMinimum: true },
  { type: "str" },
  { type: "string", required: true },
  { type: "object", propertyNames: { type: "number" } },
  { anyOf: [{ type: "string" }, { type: "null" }], format: "date-time" },
  { nullable: true },
);

function members(child: fc.Arbitrary<Json>): Part {
  return fc
    .tuple(fc.dictionary(one(...NAMES), child, { maxKeys: 4, noNullPrototype: true }), fc.nat(15))
    .map(([properties, mask]) => {
      const required = Object.keys(properties).filter((_, index) => mask & (1 << index));
      return mask === 0 ? { properties } : { properties, required };
    });
}

/** Schemas as generators and people write them: mostly one kind of value each, and at times keywords piled up. */
function schemas(depth: number, hasRefs: boolean): fc.Arbitrary<Json> {
  const plain = hasRefs
    ? fc.oneof({ weight: 4, arbitrary: leaf }, { weight: 1, arbitrary: reference })
    : leaf;
  if (depth === 0) return merged(plain, notes) as fc.Arbitrary<Json>;
  const child = schemas(depth - 1, hasRefs);
  const list = fc.array(child, { minLength: 1, maxLength: 3 });
  const others = fc.oneof(fc.constant(false), fc.boolean(), fc.constant({}), child);
  const object = merged(
    all({ type: typeOf("object") }),
    members(child),
    some({ additionalProperties: others }, 2),
  );
  const shaped = fc.oneof(
    object,
    object,
    merged(
      all({ type: typeOf("array"), items: child }),
      some({ minItems: one(0, 1, 2), maxItems: one(2, 5) }),
    ),
    merged(all({ type: typeOf("object"), additionalProperties: child }), some({ propertyNames: text })),
    all({ anyOf: child.map((branch) => [branch, { type: "null" }]) }),
    fc.oneof(
      all({ anyOf: list }),
      all({ oneOf: list }),
      all({ allOf: fc.array(fc.oneof(object, plain), { minLength: 1, maxLength: 2 }) }),
    ),
  );
  const rare = fc.oneof(
    all({ type: one("array"), items: list }),
    merged(all({ type: one("array"), prefixItems: list }), some({ items: others })),
    all({ type: one("object"), patternProperties: all({ "^a": child }) }),
    merged(members(child), some({ minProperties: count })),
    all({ items: child }),
    all({ not: child }),
    all({ if: child, then: child }),
    merged(plain, shaped),
    merged(shaped, shaped),
    invalidSchema,
  );
  const kinds = fc.oneof(
    { weight: 10, arbitrary: plain },
    { weight: 8, arbitrary: shaped },
    { weight: 2, arbitrary: rare },
  );
  return fc.oneof({ weight: 60, arbitrary: merged(kinds, notes) }, fc.boolean()) as fc.Arbitrary<Json>;
}

function roots(hasRefs: boolean): Part {
  const child = schemas(2, hasRefs);
  const branch = merged(all({ type: one("object") }), members(schemas(1, hasRefs)));
  const branches = fc.array(branch, { minLength: 1, maxLength: 3 });
  const { "2020-12": newest, "draft-07": usual, ...older } = DIALECT_URIS;
  return merged(
    atTimes(
      2,
      all({ $schema: one(newest, newest, newest, usual, usual, usual, usual, ...Object.values(older)) }),
    ),
    all({ type: one("object") }),
    members(child),
    some({ additionalProperties: fc.oneof(fc.constant(false), fc.boolean(), schemas(0, hasRefs)) }, 2),
    some({ anyOf: branches, oneOf: branches, allOf: branches }, 25),
    hasRefs ? all({ $defs: all({ A: branch, B: schemas(1, false) }) }) : fc.constant({}),
  );
}

/** Properties for which clients differ on whether to parse text: untyped, behind a `$ref`, or a union. */
function textTargets(): fc.Arbitrary<Json> {
  const object = { type: "object", properties: { a: { type: "integer" }, b: {} } };
  const simple = one<JsonObject>(
    ...["string", "integer", "number", "boolean", "object", "null"].map((type) => ({ type })),
    object,
    { type: "array", items: { type: "integer" } },
    { type: "array", items: object },
    { type: "string", enum: ["m²", "µg", "a"], description: "Unit, such as m²…" },
    { $ref: "#/$defs/A" },
    { $ref: "#/$defs/B" },
  );
  const list = fc.uniqueArray(simple, { minLength: 2, maxLength: 3 });
  const union = fc.oneof(all({ anyOf: list }), all({ anyOf: list }), all({ oneOf: list }));
  const loose = one<JsonObject>(
    {},
    {},
    { properties: object.properties },
    { allOf: [{ $ref: "#/$defs/A" }] },
  );
  return merged(fc.oneof(simple, simple, union, union, loose, leaf), notes) as fc.Arbitrary<Json>;
}

/** Roots of such properties. One in three has a combinator, whose branches may be references or unions. */
function textRoots(): Part {
  const object = merged(all({ type: one("object") }), members(textTargets()));
  const listOf = (item: Part) => fc.array(item, { minLength: 1, maxLength: 3 });
  const branches = listOf(
    fc.oneof(object, object, object, one({ $ref: "#/$defs/A" }), all({ oneOf: listOf(object) })),
  );
  const definitions = all({ A: merged(all({ type: one("object") }), members(schemas(0, false))), B: leaf });
  return merged(
    object,
    some({ additionalProperties: one(false) }),
    atTimes(3, fc.oneof(all({ anyOf: branches }), all({ oneOf: branches }), all({ allOf: branches }))),
    all({ $defs: definitions }),
  );
}

const STEMS = ["get_item", "get-item", "files.read", "2fa", "list_every_".repeat(6)];
const ODD_STEMS = ["get item", "files/read", "get__item", "GetItem", "café", "list_every_".repeat(11)];

/**
 * The same tools for the same seed. Some are the property tests' own, which have every keyword.
 * `forPrograms` adds what only programs treat specially: odd names, descriptions, and targets for JSON text.
 */
export function generateTools(howMany: number, seed: number, forPrograms: boolean): Tool[] {
  const stem = one(...STEMS, ...(forPrograms ? [...STEMS, ...ODD_STEMS] : []));
  const schema = fc.oneof(
    roots(false),
    roots(false),
    roots(true),
    toolSchema("2020-12"),
    toolSchema("draft-07"),
    ...(forPrograms ? [{ weight: 5, arbitrary: textRoots() }] : []),
  );
  const description = fc.oneof(
    {
      weight: 24,
      arbitrary: one("Reads an item.", "Reads an item.\n\n  Then stops. ", "Area in m²\u200b, ﬁne…"),
    },
    one(1100, 2100, 4200, 16500).map((length) => "Word ".repeat(length / 5)),
  );
  const settings = { numRuns: howMany, seed, unbiased: true };
  // With the same seed, a description would follow from the name.
  const descriptions = forPrograms ? fc.sample(description, { ...settings, seed: ~seed }) : [];
  return fc.sample(fc.tuple(stem, schema), settings).map(([name, root], index) => ({
    name: `${name.slice(0, 3)}${index}${name.slice(3)}`,
    description: descriptions[index],
    inputSchema: JSON.parse(JSON.stringify(root)),
  }));
}
