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

type Test = (value: Json) => boolean;

/** What a keyword's value must be, in words and as a test. `fitsMember` tests each member of an object of schemas. */
interface Expectation {
  words: string;
  fits: Test;
  fitsMember?: Test;
}

const TYPE_NAMES = "`string`, `number`, `integer`, `boolean`, `object`, `array` or `null`";

const isString = (value: Json): value is string => typeof value === "string";
const isBoolean: Test = (value) => typeof value === "boolean";
const isCount: Test = (value) => Number.isInteger(value) && Number(value) >= 0;
const isDistinct = (list: Json[]): boolean =>
  new Set(list.every(isString) ? list : list.map(canonicalJson)).size === list.length;
const setOf = (fits: Test, least: number) => (value: Json) =>
  Array.isArray(value) && value.length >= least && value.every(fits) && isDistinct(value);
const mapOf = (fits: Test) => (value: Json) => isObject(value) && Object.values(value).every(fits);
const matching = (pattern: RegExp) => (value: Json) => isString(value) && pattern.test(value);

/** What each keyword's value must be in a dialect. This table is much faster than the official meta-schema. */
function expectationsOf(dialect: Dialect): Map<string, Expectation> {
  const expectations = new Map<string, Expectation>();
  const add = (keywords: string, words: string, fits: Test, fitsMember?: Test): void => {
    for (const keyword of keywords.split(" "))
      if (isDefinedIn(dialect, keyword)) expectations.set(keyword, { words, fits, fitsMember });
  };
  const isDraft4 = dialect === "draft-04";
  const schema = isDraft4 ? isObject : isSchema;
  const schemas = (value: Json): boolean => Array.isArray(value) && value.length > 0 && value.every(schema);
  const names = setOf(isString, isDraft4 ? 1 : 0);
  const values = setOf(() => true, 1);
  const types = setOf(isJsonType, 1);
  const isDependency: Test = (value) => schema(value) || names(value);

  add("$schema id $id $ref $dynamicRef $comment title description", "a string", isString);
  add("pattern format contentMediaType contentEncoding", "a string", isString);
  add("minimum maximum exclusiveMinimum exclusiveMaximum", "a number", (value) => typeof value === "number");
  add("multipleOf", "a number above 0", (value) => typeof value === "number" && value > 0);
  add("minLength maxLength minItems maxItems minContains maxContains", "a whole number from 0", isCount);
  add("minProperties maxProperties", "a whole number from 0", isCount);
  add("uniqueItems readOnly deprecated writeOnly", "true or false", isBoolean);
  add("type", `${TYPE_NAMES}, or a list of distinct ones`, (value) => isJsonType(value) || types(value));
  add("required", "a list of distinct names", names);
  add("enum", "a list of one or more distinct values", values);
  add("examples", "a list", Array.isArray);
  add("additionalProperties additionalItems unevaluatedItems unevaluatedProperties", "a schema", isSchema);
  add("not contains propertyNames if then else contentSchema", "a schema", schema);
  add("items", "a schema or a list of schemas", (value) => schema(value) || schemas(value));
  add("allOf anyOf oneOf prefixItems", "a list of one or more schemas", schemas);
  add("properties patternProperties dependentSchemas", "an object of schemas", mapOf(schema), schema);
  add("definitions $defs", "an object of schemas", mapOf(schema), schema);
  add("dependencies", "an object of schemas or lists of names", mapOf(isDependency));
  add("dependentRequired", "an object of lists of names", mapOf(names));
  add("$anchor", "a plain name", matching(/^[A-Za-z][-\w.:]*$/));
  if (isDraft4) add("exclusiveMinimum exclusiveMaximum", "true or false", isBoolean);
  if (isSince(dialect, "2019-09")) {
    add("enum", "a list", Array.isArray);
    add("$id", "a URI with no fragment", matching(/^[^#]*#?$/));
  }
  if (dialect === "2020-12") {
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
      if (expectation && !expectation.fits(value))
        report(keyword, `must be ${expectation.words}${describeActual(value, expectation)}`);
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
function describeActual(value: Json, { fitsMember }: Expectation): string {
  const [name] =
    (fitsMember && isObject(value) && Object.entries(value).find(([, each]) => !fitsMember(each))) || [];
  if (name !== undefined && !name.includes("`")) return `, but its member \`${name}\` is no schema`;
  const text = JSON.stringify(value);
  return text.length > 40 || text.includes("`") ? "" : `, not \`${text}\``;
}
