/** The code for each keyword, in the order in which Ajv runs it. */
import { memoize } from "../../cache/memoize.ts";
import {
  canonicalJson,
  type Json,
  type JsonObject,
  jsonEqual,
  jsonTypeOf,
  listOf,
  mapValues,
} from "../../json/value.ts";
import { byKeyword, KEYWORDS } from "../../schema/keywords.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { refsOf } from "../../schema/refs.ts";
import { allowsType, declaredTypes } from "../../schema/types.ts";
import { propertiesOf } from "../../schema/walk.ts";
import type { Check } from "./check.ts";
import { isAlwaysValid, KEYWORD_TYPES } from "./compiles.ts";

/** Each gets the value and the keyword's own argument. It returns Ajv's message, or else whether the value passes. */
type Checks<Value, Argument = Json> = Record<
  string,
  (value: Value, argument: Argument, check: Check) => string | boolean
>;

/** Ajv's `coerceTypes` table. */
function coerce(value: Json, type: string): Json | undefined {
  if (typeof value === "object" && value !== null) return undefined;
  if (type === "string") return value === null ? "" : String(value);
  if (type === "null") return value ? undefined : null;
  if (type === "boolean") {
    if (value === "true" || value === 1) return true;
    return value === "false" || value === 0 || value === null ? false : undefined;
  }
  const number = value === "" ? Number.NaN : Number(value);
  return (type === "number" && Number.isFinite(number)) || (type === "integer" && Number.isInteger(number))
    ? number
    : undefined;
}

const ANY_TYPE: Checks<Json> = {
  type(value, written, check) {
    const types = declaredTypes(check.node);
    if (!types || allowsType(types, jsonTypeOf(value))) return true;
    if (check.run.options.coerceTypes) {
      const coerced = types.map((type) => coerce(value, type)).find((each) => each !== undefined);
      if (coerced !== undefined) return check.coerceTo(coerced);
      // Inside a branch or a condition Ajv goes on with these keywords, and what they coerce stays coerced.
      const others = entriesOf(check.node).filter(({ keyword, on }) => !on && keyword !== "type");
      checkKeywords(check, others);
    }
    return `must be ${written}`;
  },
  $ref: (_value, _ref, check) => check.here(refsOf(check.run.root).resolve(check.node)?.schema),
  const: (value, only) => jsonEqual(only, value) || "must be equal to constant",
  enum: (value, options) =>
    listOf(options).some((option) => jsonEqual(option, value)) ||
    "must be equal to one of the allowed values",
  not(_, schema, check) {
    const before = [...check.evaluated];
    const matches = check.trying(() => check.here(schema), { isCondition: true });
    check.evaluated = before;
    return !matches || "must NOT be valid";
  },
  anyOf(_, union, check) {
    const branches = listOf(union);
    const fits = (branch: Json): boolean => check.here(branch, check.node);
    // The later builds try every branch, to learn what each evaluates.
    const hasMatch = (): boolean =>
      check.run.build === "draft-07"
        ? branches.some((branch) => isAlwaysValid(branch, "draft-07")) || branches.some(fits)
        : branches.filter(fits).length > 0;
    return check.trying(hasMatch) || "must match a schema in anyOf";
  },
  oneOf(_, union, check) {
    const hasOneMatch = (): boolean => {
      let matches = 0;
      for (const branch of listOf(union)) if (matches < 2 && check.here(branch, check.node)) matches++;
      return matches === 1;
    };
    return check.trying(hasOneMatch) || "must match exactly one schema in oneOf";
  },
  allOf: (_, parts, check) => check.all(listOf(parts), (part) => check.here(part)),
  if(_, condition, check) {
    const { node, run } = check;
    if (isAlwaysValid(node.then, run.build) && isAlwaysValid(node.else, run.build)) return true;
    const clause = check.trying(() => check.here(condition), { isCondition: true }) ? "then" : "else";
    return check.here(node[clause]) || `must match "${clause}" schema`;
  },
};

const NUMBERS: Checks<number, number> = {
  maximum: (value, bound) => value <= bound || `must be <= ${bound}`,
  minimum: (value, bound) => value >= bound || `must be >= ${bound}`,
  exclusiveMaximum: (value, bound) => value < bound || `must be < ${bound}`,
  exclusiveMinimum: (value, bound) => value > bound || `must be > ${bound}`,
  multipleOf: (value, step) =>
    value / step === Number.parseInt(String(value / step), 10) || `must be multiple of ${step}`,
};

function sizeLimits<Value>(kind: string, unit: string, sizeOf: (value: Value) => number): Checks<Value> {
  return {
    [`max${kind}`]: (value, most) =>
      sizeOf(value) <= Number(most) || `must NOT have more than ${most} ${unit}`,
    [`min${kind}`]: (value, least) =>
      sizeOf(value) >= Number(least) || `must NOT have fewer than ${least} ${unit}`,
  };
}

const STRINGS: Checks<string, string> = {
  ...sizeLimits<string>("Length", "characters", (text) => [...text].length),
  pattern: (text, pattern) => compilePattern(pattern)?.test(text) || `must match pattern "${pattern}"`,
  // Some formats are for numbers, so it runs for any value.
  format: (value, name, { run }) =>
    run.options.formats?.(name, value) !== false || `must match format "${name}"`,
};

function checkTuple(items: Json[], tuple: Json, check: Check): boolean {
  return check.all(listOf(tuple).slice(0, items.length), (schema, index) => check.member(schema, index));
}

/** A schema of `false` gives one failure for the list, and not one for each item. */
function checkRest(indices: number[], schema: Json, check: Check): string | boolean {
  return schema === false && indices.length > 0
    ? `must NOT have more than ${indices[0]} items`
    : check.all(indices, (index) => check.member(schema, index));
}

function unevaluated<Key extends string | number>(keys: Key[], check: Check): Key[] {
  const evaluated = new Set(check.evaluated);
  return keys.filter((key) => !evaluated.has(key));
}

const ARRAYS: Checks<Json[]> = {
  ...sizeLimits<Json[]>("Items", "items", (items) => items.length),
  additionalItems(items, schema, check) {
    const tuple = check.node.items;
    return !Array.isArray(tuple) || checkRest([...items.keys()].slice(tuple.length), schema, check);
  },
  prefixItems: checkTuple,
  items(items, schema, check) {
    if (Array.isArray(schema)) return checkTuple(items, schema, check);
    const tuple = check.run.build === "2020-12" && check.node.prefixItems;
    if (Array.isArray(tuple)) return checkRest([...items.keys()].slice(tuple.length), schema, check);
    return check.all(items, (_, index) => check.member(schema, index));
  },
  contains(items, schema, check) {
    const isOld = check.run.build === "draft-07";
    const { minContains: least = 1, maxContains: most } = isOld ? ({} as JsonObject) : check.node;
    if (least === 0 && most === undefined) return true;
    const fits = (_: Json, index: number): boolean => check.member(schema, index);
    const count = (): number => (isOld ? Number(items.some(fits)) : items.filter(fits).length);
    const isInRange = (found: number): boolean => found >= Number(least) && !(found > Number(most));
    const before = [...check.evaluated];
    const valid = check.trying(() => isInRange(count()));
    if (isAlwaysValid(schema, check.run.build)) check.evaluated = before;
    const range = most === undefined ? least : `${least} and no more than ${most}`;
    return valid || `must contain at least ${range} valid item(s)`;
  },
  uniqueItems: (items, isUnique) =>
    !isUnique || new Set(items.map(canonicalJson)).size === items.length || "must NOT have duplicate items",
  unevaluatedItems: (items, schema, check) => checkRest(unevaluated([...items.keys()], check), schema, check),
};

function checkOtherKeys(kind: "additional" | "unevaluated", names: string[], check: Check): boolean {
  const keyword = `${kind}Properties`;
  const schema = check.node[keyword];
  return check.all(names, (name) =>
    schema === false
      ? check.fail(keyword, `must NOT have ${kind} properties`, name)
      : check.member(schema, name),
  );
}

function dependents(keyword: string): Checks<JsonObject>[string] {
  return (object, byName, check) =>
    check.all(Object.entries(byName ?? {}), ([name, needs]: [string, Json]) => {
      if (!Object.hasOwn(object, name)) return true;
      if (!Array.isArray(needs)) return check.here(needs);
      const message = `must have ${needs.length > 1 ? "properties" : "property"} ${needs.join(", ")} when property ${name} is present`;
      return check.all(
        needs.map(String),
        (key) => Object.hasOwn(object, key) || check.fail(keyword, message, key),
      );
    });
}

const OBJECTS: Checks<JsonObject> = {
  ...sizeLimits<JsonObject>("Properties", "properties", (object) => Object.keys(object).length),
  required: (object, names, check) =>
    check.all(listOf(names), (name) => {
      const key = typeof name === "string" ? name : JSON.stringify(name);
      return (
        Object.hasOwn(object, key) || check.fail("required", `must have required property '${key}'`, key)
      );
    }),
  propertyNames: (object, schema, check) =>
    check.all(
      Object.keys(object),
      (name) => check.name(schema, name) || check.fail("propertyNames", "property name must be valid"),
    ),
  additionalProperties(object, _, check) {
    const properties = propertiesOf(check.node);
    const patterns = Object.keys(check.node.patternProperties ?? {}).map(compilePattern);
    const isOther = (name: string): boolean =>
      !Object.hasOwn(properties, name) && !patterns.some((pattern) => pattern?.test(name));
    return checkOtherKeys("additional", Object.keys(object).filter(isOther), check);
  },
  dependencies: dependents("dependencies"),
  properties(object, _, check) {
    const properties = propertiesOf(check.node);
    const present = Object.keys(properties).filter((name) => Object.hasOwn(object, name));
    return check.all(present, (name) => check.member(properties[name], name));
  },
  patternProperties: (object, byPattern, check) =>
    check.all(Object.entries(byPattern ?? {}), ([pattern, schema]: [string, Json]) => {
      const matching = Object.keys(object).filter((name) => compilePattern(pattern)?.test(name));
      return check.all(matching, (name) => check.member(schema, name));
    }),
  dependentRequired: dependents("dependentRequired"),
  dependentSchemas: dependents("dependentSchemas"),
  unevaluatedProperties: (object, _, check) =>
    checkOtherKeys("unevaluated", unevaluated(Object.keys(object), check), check),
};

/** A check runs only on a value of its type, and Ajv's compiler has checked the type of its argument. */
const CHECKS = { ...ANY_TYPE, ...NUMBERS, ...STRINGS, ...ARRAYS, ...OBJECTS } as Checks<unknown, unknown>;

const entriesOf = memoize(
  byKeyword(mapValues(CHECKS, (apply, keyword) => ({ keyword, apply, on: KEYWORDS.get(keyword)?.on }))),
);

/** Runs a subschema's keywords, apart from those that the build ignores or that are for another type of value. */
export function checkKeywords(check: Check, entries = entriesOf(check.node)): boolean {
  return check.all(entries, ({ keyword, apply, on }) => {
    const { node, value, run } = check;
    if (!KEYWORD_TYPES[run.build].has(keyword) || (on && !allowsType([on], jsonTypeOf(value)))) return true;
    const result = apply(value, node[keyword], check);
    return typeof result === "string" ? check.fail(keyword, result) : result;
  });
}
