import { joinPointer } from "../json/pointer.ts";
import { canonicalJson, isObject, type Json, type JsonObject } from "../json/value.ts";
import { DIALECTS, type Dialect } from "./dialect.ts";
import { forEachSubschema, isSchema } from "./walk.ts";

interface MetaError {
  /** The subschema that holds the keyword. */
  pointer: string;
  keyword: string;
  /** A clause without its full stop: "`minLength` must be a whole number from 0, not `-1`". */
  message: string;
}

/** What a keyword's value must be, in words and as a test. */
type Shape = readonly [words: string, fits: (value: Json) => boolean];

const TYPE_NAMES: readonly Json[] = ["object", "array", "string", "number", "integer", "boolean", "null"];

const isString = (value: Json): value is string => typeof value === "string";
const isDistinct = (list: Json[]): boolean => new Set(list.map(canonicalJson)).size === list.length;
const listOf =
  (fits: Shape[1], least: number) =>
  (value: Json): value is Json[] =>
    Array.isArray(value) && value.length >= least && value.every(fits);
const setOf = (fits: Shape[1], least: number) => (value: Json) =>
  listOf(fits, least)(value) && isDistinct(value);
const mapOf = (fits: Shape[1]) => (value: Json) => isObject(value) && Object.values(value).every(fits);
const matching = (pattern: RegExp) => (value: Json) => isString(value) && pattern.test(value);

/** The official meta-schema of a dialect, as a table. Running the real one costs far more. */
function shapesOf(dialect: Dialect): Map<string, Shape> {
  const shapes = new Map<string, Shape>();
  const add = (keywords: string, ...shape: Shape): void => {
    for (const keyword of keywords.split(" ")) shapes.set(keyword, shape);
  };
  const since = (first: Dialect): boolean => DIALECTS.indexOf(dialect) <= DIALECTS.indexOf(first);
  const schema = since("draft-06") ? isSchema : isObject;
  const names = setOf(isString, since("draft-06") ? 0 : 1);
  const isType = (value: Json): boolean => TYPE_NAMES.includes(value);
  const STRING: Shape = ["a string", isString];
  const NUMBER: Shape = ["a number", (value) => typeof value === "number"];
  const BOOLEAN: Shape = ["true or false", (value) => typeof value === "boolean"];
  const COUNT: Shape = ["a whole number from 0", (value) => Number.isInteger(value) && Number(value) >= 0];
  const SCHEMA: Shape = ["a schema", isSchema];
  const SCHEMA_LIST: Shape = ["a list of one or more schemas", listOf(schema, 1)];
  const SCHEMA_MAP: Shape = ["an object of schemas", mapOf(schema)];

  add("$schema $ref title description pattern format", ...STRING);
  add("minimum maximum", ...NUMBER);
  add("multipleOf", "a number above 0", (value) => typeof value === "number" && value > 0);
  add("exclusiveMinimum exclusiveMaximum", ...(since("draft-06") ? NUMBER : BOOLEAN));
  add("minLength maxLength minItems maxItems minProperties maxProperties", ...COUNT);
  add("uniqueItems", ...BOOLEAN);
  add("type", "a JSON type or a list of distinct ones", (value) => isType(value) || setOf(isType, 1)(value));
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
  add(since("draft-06") ? "$id" : "id", ...STRING);
  if (since("draft-06")) {
    add("contains propertyNames", ...SCHEMA);
    add("examples", "a list", Array.isArray);
  }
  if (since("draft-07")) {
    add("if then else", ...SCHEMA);
    add("$comment contentMediaType contentEncoding", ...STRING);
    add("readOnly", ...BOOLEAN);
  }
  if (since("2019-09")) {
    add("enum", "a list", Array.isArray);
    add("$id", "a URI with no fragment", matching(/^[^#]*#?$/));
    add("$anchor", "a plain name", matching(/^[A-Za-z][-\w.:]*$/));
    add("$defs dependentSchemas", ...SCHEMA_MAP);
    add("dependentRequired", "an object of lists of names", mapOf(names));
    add("unevaluatedItems unevaluatedProperties contentSchema", ...SCHEMA);
    add("minContains maxContains", ...COUNT);
    add("deprecated writeOnly", ...BOOLEAN);
  }
  if (since("2020-12")) {
    add("$anchor $dynamicAnchor", "a plain name", matching(/^[A-Za-z_][-\w.]*$/));
    add("$dynamicRef", ...STRING);
    add("items", "one schema (a tuple is spelled `prefixItems`)", isSchema);
    add("prefixItems", ...SCHEMA_LIST);
    shapes.delete("additionalItems");
  }
  return shapes;
}

const checkers = new Map<Dialect, { shapes: Map<string, Shape>; known: WeakMap<JsonObject, MetaError[]> }>();

/** Where a schema fails the meta-schema of a dialect. Keywords that the dialect does not know are ignored. */
export function metaErrors(schema: Json, dialect: Dialect): MetaError[] {
  if (!isObject(schema)) {
    return isSchema(schema) ? [] : [{ pointer: "", keyword: "", message: "a schema must be an object" }];
  }
  const checker = checkers.get(dialect) ?? { shapes: shapesOf(dialect), known: new WeakMap() };
  checkers.set(dialect, checker);
  const errors = checker.known.get(schema) ?? findErrors(schema, checker.shapes, dialect);
  checker.known.set(schema, errors);
  return errors;
}

function findErrors(root: JsonObject, shapes: Map<string, Shape>, dialect: Dialect): MetaError[] {
  const errors: MetaError[] = [];
  const path: (string | number)[] = [];
  const report = (keyword: string, fault: string): void => {
    errors.push({ pointer: joinPointer("", ...path), keyword, message: `\`${keyword}\` ${fault}` });
  };
  const visit = (node: JsonObject): void => {
    for (const keyword of Object.keys(node)) {
      const shape = shapes.get(keyword);
      const value = node[keyword] as Json;
      if (shape && !shape[1](value)) report(keyword, `must be ${shape[0]}${shown(value)}`);
    }
    if (dialect === "draft-04") {
      if ("exclusiveMinimum" in node && !("minimum" in node)) report("exclusiveMinimum", "needs `minimum`");
      if ("exclusiveMaximum" in node && !("maximum" in node)) report("exclusiveMaximum", "needs `maximum`");
    }
    forEachSubschema(node, (child, step) => {
      if (!isObject(child) || !shapes.has(step[0] as string)) return;
      path.push(...step);
      visit(child);
      path.length -= step.length;
    });
  };
  visit(root);
  return errors;
}

function shown(value: Json): string {
  const text = JSON.stringify(value);
  return text.length > 40 || text.includes("`") ? "" : `, not \`${text}\``;
}
