/** The code for each keyword, by the type of value that it applies to. Each group is in Ajv's order. */
import {
  canonicalJson,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  mapValues,
} from "../../json/value.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { propertiesOf } from "../../schema/walk.ts";
import { listOf } from "../rule.ts";
import { isAlwaysValid } from "./builds.ts";
import { byKeyword, type Check, type KeywordCheck, type KeywordChecks } from "./check.ts";
import { NUMBER_CHECKS, STRING_CHECKS, sizeLimits } from "./limits.ts";

const always = (): boolean => true;

export const checkAnyType = byKeyword<Json>({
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
    const { node, build } = check;
    const branches = listOf(node.anyOf);
    const fits = (branch: Json): boolean => check.here(branch, node);
    // The later builds try every branch, to learn what each evaluates.
    const hasMatch = (): boolean =>
      build === "draft-07"
        ? branches.some((branch) => isAlwaysValid(branch, build)) || branches.some(fits)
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
    const { node, build } = check;
    if (isAlwaysValid(node.then, build) && isAlwaysValid(node.else, build)) return true;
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

const checkArray = byKeyword<Json[]>({
  ...sizeLimits<Json[]>("Items", (items) => items.length, " items"),
  additionalItems(check, items) {
    const tuple = check.node.items;
    if (check.build === "2020-12" || !Array.isArray(tuple)) return true;
    return checkItems(check, "additionalItems", indicesFrom(tuple.length, items), true);
  },
  prefixItems: (check, items) =>
    check.build !== "2020-12" || checkTuple(check, listOf(check.node.prefixItems), items),
  items(check, items) {
    const { node, build } = check;
    if (build !== "2020-12" && Array.isArray(node.items)) return checkTuple(check, node.items, items);
    const tuple = build === "2020-12" ? node.prefixItems : undefined;
    return checkItems(check, "items", indicesFrom(listOf(tuple).length, items), Array.isArray(tuple));
  },
  contains(check, items) {
    const { node, build } = check;
    const { minContains: least = 1, maxContains: most } = build === "draft-07" ? ({} as JsonObject) : node;
    if (least === 0 && most === undefined) return true;
    const fits = (_: Json, index: number): boolean => check.member(node.contains, index);
    const count = (): number => (build === "draft-07" ? Number(items.some(fits)) : items.filter(fits).length);
    const isInRange = (found: number): boolean => found >= Number(least) && !(found > Number(most));
    if (!isAlwaysValid(node.contains, build)) for (const index of items.keys()) check.evaluated.push(index);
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
  ...since2019<Json[]>({
    unevaluatedItems(check, items) {
      const evaluated = new Set(check.evaluated);
      return checkItems(
        check,
        "unevaluatedItems",
        indicesFrom(0, items).filter((index) => !evaluated.has(index)),
        true,
      );
    },
  }),
});

/** The draft-07 build ignores these keywords. */
function since2019<Value extends Json>(checks: KeywordChecks<Value>): KeywordChecks<Value> {
  return mapValues(checks, (passes) => (check, value) => check.build === "draft-07" || passes(check, value));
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

const checkObject = byKeyword<JsonObject>({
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
  ...since2019<JsonObject>({
    dependentRequired: dependents("dependentRequired"),
    dependentSchemas: dependents("dependentSchemas"),
    unevaluatedProperties(check, object) {
      const evaluated = new Set(check.evaluated);
      return checkOtherKeys(
        check,
        "unevaluated",
        Object.keys(object).filter((name) => !evaluated.has(name)),
      );
    },
  }),
});

const checkString = byKeyword(STRING_CHECKS);
const checkNumber = byKeyword(NUMBER_CHECKS);

/** Runs the keywords that apply only to values of this one's type. */
export function checkOwnType(check: Check, value: Json): boolean {
  if (typeof value === "string") return checkString(check, () => value);
  if (typeof value === "number") return checkNumber(check, () => value);
  if (Array.isArray(value)) return checkArray(check, () => value);
  return !isObject(value) || checkObject(check, () => value);
}
