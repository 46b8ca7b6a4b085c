import { getOrCreate, memoize } from "../cache/memoize.ts";
import { joinPointer, type Path } from "../json/pointer.ts";
import { canonicalJson, isObject, type Json, type JsonObject } from "../json/value.ts";
import { isBasic } from "./basic.ts";
import { type Dialect, isSince } from "./dialect.ts";
import { isDefinedIn } from "./keywords.ts";
import { isJsonType } from "./types.ts";
import { forEachSubschema, isSchema } from "./walk.ts";

interface MetaError {
  /** The subschema that has the keyword. */
  pointer: string;
  keyword: string;
  /** A clause without its full stop: "`minLength` must be a whole number from 0, not `-1`". */
  message: string;
}

/** What a keyword's value must be, in words and as a test. */
type Expectation = readonly [
  words: string,
  fits: (value: Json) => boolean,
  fitsMember?: (value: Json) => boolean,
];

const isString = (value: Json): value is string => typeof value === "string";
const isDistinct = (list: Json[]): boolean =>
  new Set(list.every(isString) ? list : list.map(canonicalJson)).size === list.length;
const listOf =
  (fits: Expectation[1], least: number) =>
  (value: Json): value is Json[] =>
    Array.isArray(value) && value.length >= least && value.every(fits);
const setOf = (fits: Expectation[1], least: number) => (value: Json) =>
  listOf(fits, least)(value) && isDistinct(value);
const mapOf = (fits: Expectation[1]) => (value: Json) => isObject(value) && Object.values(value).every(fits);
const matching = (pattern: RegExp) => (value: Json) => isString(value) && pattern.test(value);

/** What each keyword's value must be in a dialect. This table is much faster than the official meta-schema. */
function expectationsOf(dialect: Dialect): Map<string, Expectation> {
  const expectations = new Map<string, Expectation>();
  const add = (keywords: string, ...expectation: Expectation): void => {
    for (const keyword of keywords.split(" ")) {
      if (isDefinedIn(dialect, keyword)) expectations.set(keyword, expectation);
    }
  };
  const since = (first: Dialect): boolean => isSince(dialect, first);
  const schema = since("draft-06") ? isSchema : isObject;
  const names = setOf(isString, since("draft-06") ? 0 : 1);
  const types = setOf(isJsonType, 1);
  const STRING: Expectation = ["a string", isString];
  const NUMBER: Expectation = ["a number", (value) => typeof value === "number"];
  const BOOLEAN: Expectation = ["true or false", (value) => typeof value === "boolean"];
  const COUNT: Expectation = [
    "a whole number from 0",
    (value) => Number.isInteger(value) && Number(value) >= 0,
  ];
  const SCHEMA: Expectation = ["a schema", isSchema];
  const SCHEMA_LIST: Expectation = ["a list of one or more schemas", listOf(schema, 1)];
  const SCHEMA_MAP: Expectation = ["an object of schemas", mapOf(schema), schema];

  add("$schema $ref title description pattern format", ...STRING);
  add("minimum maximum", ...NUMBER);
  add("multipleOf", "a number above 0", (value) => typeof value === "number" && value > 0);
  add("exclusiveMinimum exclusiveMaximum", ...(since("draft-06") ? NUMBER : BOOLEAN));
  add("minLength maxLength minItems maxItems minProperties maxProperties", ...COUNT);
  add("uniqueItems", ...BOOLEAN);
  add("type", "a JSON type or a list of distinct ones", (value) => isJsonType(value) || types(value));
  add("required", "a list of distinct names", names);
  add(
    "enum",
    "a list of one or more distinct values",
    setOf(() => true, 1),
  );
  add("additionalProperties additionalItems", ...SCHEMA);
  add("not", "a schema", schema);
  add("items", "a schema or a list of schemas", (value) => schema(value) || SCHEMA_LIST[1](value));
  add("allOf anyOf oneOf", ...SCHEMA_LIST);
  add("properties patternProperties definitions", ...SCHEMA_MAP);
  add(
    "dependencies",
    "an object of schemas or lists of names",
    mapOf((value) => schema(value) || names(value)),
  );
  add("id $id $dynamicRef $comment contentMediaType contentEncoding", ...STRING);
  add("contains propertyNames if then else unevaluatedItems unevaluatedProperties contentSchema", ...SCHEMA);
  add("examples", "a list", Array.isArray);
  add("readOnly deprecated writeOnly", ...BOOLEAN);
  add("$anchor", "a plain name", matching(/^[A-Za-z][-\w.:]*$/));
  add("$defs dependentSchemas", ...SCHEMA_MAP);
  add("dependentRequired", "an object of lists of names", mapOf(names));
  add("minContains maxContains", ...COUNT);
  add("prefixItems", ...SCHEMA_LIST);
  if (since("2019-09")) {
    add("enum", "a list", Array.isArray);
    add("$id", "a URI with no fragment", matching(/^[^#]*#?$/));
  }
  if (since("2020-12")) {
    add("$anchor $dynamicAnchor", "a plain name", matching(/^[A-Za-z_][-\w.]*$/));
    add("items", "one schema (a tuple is spelled `prefixItems`)", isSchema);
  }
  return expectations;
}

const checkers = new Map<Dialect, (schema: JsonObject) => MetaError[]>();

/** Where a schema fails the meta-schema of a dialect. Keywords that the dialect does not know are ignored. */
export function metaErrors(schema: Json, dialect: Dialect): MetaError[] {
  if (!isObject(schema)) {
    return isSchema(schema) ? [] : [{ pointer: "", keyword: "", message: "a schema must be an object" }];
  }
  // Only draft-04 rejects something that is basic: an empty `required`.
  if (dialect !== "draft-04" && isBasic(schema)) return [];
  const check = getOrCreate(checkers, dialect, () => {
    const expectations = expectationsOf(dialect);
    return memoize((root: JsonObject) => findErrors(root, expectations, dialect));
  });
  return check(schema);
}

function findErrors(root: JsonObject, expectations: Map<string, Expectation>, dialect: Dialect): MetaError[] {
  const errors: MetaError[] = [];
  const steps: Path[] = [];
  const report = (keyword: string, problem: string): void => {
    errors.push({ pointer: joinPointer("", ...steps.flat()), keyword, message: `\`${keyword}\` ${problem}` });
  };
  const visit = (node: JsonObject): void => {
    for (const keyword in node) {
      const expectation = expectations.get(keyword);
      const value = node[keyword] as Json;
      if (expectation && !expectation[1](value))
        report(keyword, `must be ${expectation[0]}${describeActual(value, expectation)}`);
    }
    if (dialect === "draft-04") {
      if ("exclusiveMinimum" in node && !("minimum" in node)) report("exclusiveMinimum", "needs `minimum`");
      if ("exclusiveMaximum" in node && !("maximum" in node)) report("exclusiveMaximum", "needs `maximum`");
    }
    forEachSubschema(node, (child, step) => {
      if (!isObject(child) || !expectations.has(step[0] as string)) return;
      steps.push(step);
      visit(child);
      steps.pop();
    });
  };
  visit(root);
  return errors;
}

/** Describes an invalid value. For a map it names the invalid member, which is hard to find in a large one. */
function describeActual(value: Json, [, , fitsMember]: Expectation): string {
  const [name] =
    (fitsMember && isObject(value) && Object.entries(value).find(([, each]) => !fitsMember(each))) || [];
  return name === undefined || name.includes("`")
    ? quoteIfShort(value)
    : `, but its member \`${name}\` is no schema`;
}

function quoteIfShort(value: Json): string {
  const text = JSON.stringify(value);
  return text.length > 40 || text.includes("`") ? "" : `, not \`${text}\``;
}
