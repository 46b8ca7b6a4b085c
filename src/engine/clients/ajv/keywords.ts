/** The code for each keyword, by the type of value that it applies to. Each group is in Ajv's order. */
import {
  canonicalJson,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  mapValues,
} from "../../json/value.ts";
import { byKeyword } from "../../schema/keywords.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { listOf } from "../rule.ts";
import { isAlwaysValid, KEYWORD_TYPES } from "./builds.ts";
import type { Check, KeywordCheck, KeywordChecks } from "./check.ts";
import { NUMBER_CHECKS, STRING_CHECKS, sizeLimits } from "./limits.ts";

/** Makes a function that runs the checks for a subschema's keywords, apart from those that the build ignores. */
function inOrder<Value extends Json>(checks: KeywordChecks<Value>): (check: Check) => boolean {
  const byBuild = mapValues(KEYWORD_TYPES, (known) =>
    byKeyword(Object.fromEntries(Object.entries(checks).filter(([keyword]) => known.has(keyword)))),
  );
  return (check) => {
    const found = byBuild[check.run.build]?.(check.node) ?? [];
    return found.length === 0 || check.all(found, (passes) => passes(check, check.value as Value));
  };
}

const always = (): boolean => true;

export const checkAnyType = inOrder<Json>({
  const: (check, value) =>
    jsonEqual(check.node.const, value) || check.fail("const", "must be equal to constant"),
  enum: (check, value) =>
    !check.node.enum ||
    listOf(check.node.enum).some((option) => jsonEqual(option, value)) ||
    check.fail("enum", "must be equal to one of the allowed values"),
  not(check) {
    const before = [...check.evaluated];
    const matches = check.trying(() => check.here(check.node.not), always);
    check.evaluated = before;
    return !matches || check.fail("not", "must NOT be valid");
  },
  anyOf(check) {
    const { node, run } = check;
    const branches = listOf(node.anyOf);
    const fits = (branch: Json): boolean => check.here(branch, node);
    // The later builds try every branch, to learn what each evaluates.
    const hasMatch = (): boolean =>
      run.build === "draft-07"
        ? branches.some((branch) => isAlwaysValid(branch, run.build)) || branches.some(fits)
        : branches.filter(fits).length > 0;
    return !node.anyOf || check.trying(hasMatch) || check.fail("anyOf", "must match a schema in anyOf");
  },
  oneOf(check) {
    const { node } = check;
    const hasOneMatch = (): boolean => {
      let matches = 0;
      for (const branch of listOf(node.oneOf)) if (matches < 2 && check.here(branch, node)) matches++;
      return matches === 1;
    };
    return (
      !node.oneOf ||
      check.trying(hasOneMatch) ||
      check.fail("oneOf", "must match exactly one schema in oneOf")
    );
  },
  allOf: (check) => check.all(listOf(check.node.allOf), (part) => check.here(part)),
  if(check) {
    const { node, run } = check;
    if (isAlwaysValid(node.then, run.build) && isAlwaysValid(node.else, run.build)) return true;
    const clause = check.trying(() => check.here(node.if), always) ? "then" : "else";
    return check.here(node[clause]) || check.fail("if", `must match "${clause}" schema`);
  },
});

function evaluate(check: Check, schema: Json | undefined, key: string | number): boolean {
  check.evaluated.push(key);
  return check.member(schema, key);
}

function checkTuple(check: Check, tuple: Json[], items: Json[]): boolean {
  return check.all(tuple.slice(0, items.length), (schema, index) => evaluate(check, schema, index));
}

/** With `isCounted`, a schema of `false` gives one failure for the list, and not one for each item. */
function checkItems(check: Check, keyword: string, indices: number[], isCounted: boolean): boolean {
  const schema = check.node[keyword];
  return isCounted && schema === false && indices.length > 0
    ? check.fail(keyword, `must NOT have more than ${indices[0]} items`)
    : check.all(indices, (index) => evaluate(check, schema, index));
}

const indicesFrom = (start: number, items: Json[]): number[] => items.map((_, index) => index).slice(start);

const checkArray = inOrder<Json[]>({
  ...sizeLimits<Json[]>("Items", (items) => items.length, " items"),
  additionalItems(check, items) {
    const tuple = check.node.items;
    if (!Array.isArray(tuple)) return true;
    return checkItems(check, "additionalItems", indicesFrom(tuple.length, items), true);
  },
  prefixItems: (check, items) => checkTuple(check, listOf(check.node.prefixItems), items),
  items(check, items) {
    const { node, run } = check;
    if (run.build !== "2020-12" && Array.isArray(node.items)) return checkTuple(check, node.items, items);
    const tuple = run.build === "2020-12" ? node.prefixItems : undefined;
    return checkItems(check, "items", indicesFrom(listOf(tuple).length, items), Array.isArray(tuple));
  },
  contains(check, items) {
    const { node, run } = check;
    const isOld = run.build === "draft-07";
    const { minContains: least = 1, maxContains: most } = isOld ? ({} as JsonObject) : node;
    if (least === 0 && most === undefined) return true;
    const fits = (_: Json, index: number): boolean => check.member(node.contains, index);
    const count = (): number => (isOld ? Number(items.some(fits)) : items.filter(fits).length);
    const isInRange = (found: number): boolean => found >= Number(least) && !(found > Number(most));
    if (!isAlwaysValid(node.contains, run.build))
      for (const index of items.keys()) check.evaluated.push(index);
    const range = most === undefined ? least : `${least} and no more than ${most}`;
    return (
      check.trying(() => isInRange(count())) ||
      check.fail("contains", `must contain at least ${range} valid item(s)`)
    );
  },
  uniqueItems: (check, items) =>
    !check.node.uniqueItems ||
    new Set(items.map(canonicalJson)).size === items.length ||
    check.fail("uniqueItems", "must NOT have duplicate items"),
  unevaluatedItems: (check, items) =>
    checkItems(check, "unevaluatedItems", unevaluated(check, indicesFrom(0, items)), true),
});

function unevaluated<Key extends string | number>(check: Check, keys: Key[]): Key[] {
  const evaluated = new Set(check.evaluated);
  return keys.filter((key) => !evaluated.has(key));
}

function checkOtherKeys(check: Check, kind: "additional" | "unevaluated", names: string[]): boolean {
  const keyword = `${kind}Properties`;
  const schema = check.node[keyword];
  return check.all(names, (name) =>
    schema === false
      ? check.fail(keyword, `must NOT have ${kind} properties`, name)
      : evaluate(check, schema, name),
  );
}

function dependents(keyword: string): KeywordCheck<JsonObject> {
  return (check, object) =>
    check.all(Object.entries(check.node[keyword] ?? {}), ([name, needs]: [string, Json]) => {
      if (!Object.hasOwn(object, name)) return true;
      if (!Array.isArray(needs)) return check.here(needs);
      const message = `must have ${needs.length > 1 ? "properties" : "property"} ${needs.join(", ")} when property ${name} is present`;
      return check.all(
        needs.map(String),
        (needed) => Object.hasOwn(object, needed) || check.fail(keyword, message, needed),
      );
    });
}

const checkObject = inOrder<JsonObject>({
  ...sizeLimits<JsonObject>("Properties", (object) => Object.keys(object).length, " properties"),
  required: (check, object) =>
    check.all(listOf(check.node.required), (name) => {
      const key = typeof name === "string" ? name : JSON.stringify(name);
      return (
        Object.hasOwn(object, key) || check.fail("required", `must have required property '${key}'`, key)
      );
    }),
  propertyNames: (check, object) =>
    check.all(
      Object.keys(object),
      (name) =>
        check.name(check.node.propertyNames, name) ||
        check.fail("propertyNames", "property name must be valid"),
    ),
  additionalProperties(check, object) {
    const properties = propertiesOf(check.node);
    const patterns = Object.keys(check.node.patternProperties ?? {});
    const others = Object.keys(object).filter(
      (name) =>
        !Object.hasOwn(properties, name) && !patterns.some((pattern) => compilePattern(pattern)?.test(name)),
    );
    return checkOtherKeys(check, "additional", others);
  },
  dependencies: dependents("dependencies"),
  properties(check, object) {
    const properties = propertiesOf(check.node);
    return check.all(
      Object.keys(properties),
      (name) => !Object.hasOwn(object, name) || evaluate(check, properties[name], name),
    );
  },
  patternProperties: (check, object) =>
    check.all(Object.entries(check.node.patternProperties ?? {}), ([pattern, schema]: [string, Json]) =>
      check.all(
        Object.keys(object),
        (name) => !compilePattern(pattern)?.test(name) || evaluate(check, schema, name),
      ),
    ),
  dependentRequired: dependents("dependentRequired"),
  dependentSchemas: dependents("dependentSchemas"),
  unevaluatedProperties: (check, object) =>
    checkOtherKeys(check, "unevaluated", unevaluated(check, Object.keys(object))),
});

const checkString = inOrder(STRING_CHECKS);
const checkNumber = inOrder(NUMBER_CHECKS);

/** Runs the keywords that apply only to values of this one's type. */
export function checkOwnType(check: Check): boolean {
  const { value } = check;
  if (typeof value === "string") return checkString(check);
  if (typeof value === "number") return checkNumber(check);
  if (Array.isArray(value)) return checkArray(check);
  return !isObject(value) || checkObject(check);
}
