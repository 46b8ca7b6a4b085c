import { canonicalJson, getOwn, isObject, type Json, type JsonObject } from "../../json/value.ts";
import { schemaEntries } from "../normal-form.ts";
import { compilePattern } from "../pattern.ts";
import { isSchema, propertiesOf, requiredOf, type Schema } from "../walk.ts";
import type { Evaluation, Evaluator, KeywordCheck } from "./evaluation.ts";
import { BROKEN_PATTERN, limit } from "./scalars.ts";

/** Applies the schema for the keys or items that no other keyword covers. */
function checkOther(
  schema: Schema,
  key: string | number,
  member: Json,
  result: Evaluation,
  evaluator: Evaluator,
): void {
  if (schema === false && typeof key === "string")
    result.reject(() => "is not an allowed key", { path: [key], keyword: "additionalProperties" });
  else result.includeMember(key, evaluator.evaluate(schema, member));
}

const checkMembers: KeywordCheck<JsonObject> = (node, object, result, evaluator) => {
  const properties = propertiesOf(node);
  const patterns = node.patternProperties ? schemaEntries(node, "patternProperties") : [];
  for (const key of Object.keys(object)) {
    const member = object[key] as Json;
    const declared = getOwn(properties, key);
    let isOther = declared === undefined;
    if (isSchema(declared)) result.includeMember(key, evaluator.evaluate(declared, member));
    for (const [pattern, schema] of patterns) {
      const matches = compilePattern(pattern)?.test(key);
      if (matches === false) continue;
      const evaluation = evaluator.evaluate(schema, member);
      if (matches) result.includeMember(key, evaluation);
      // With a broken pattern, the key passes for certain only if it would whether it matches or not.
      else if (!evaluation.passes || (isOther && isClosed(node, result))) result.markUnknown(BROKEN_PATTERN);
      isOther = false;
    }
    if (isOther && isSchema(node.additionalProperties)) {
      checkOther(node.additionalProperties, key, member, result, evaluator);
    }
  }
};

function isClosed(node: JsonObject, result: Evaluation): boolean {
  return (node.additionalProperties ?? true) !== true || result.evaluated !== undefined;
}

function checkUnevaluated(
  schema: Json | undefined,
  members: Iterable<[string | number, Json]>,
  result: Evaluation,
  evaluator: Evaluator,
): void {
  // It is unknown what a failed subschema evaluated, and its own issue is more useful.
  if (!isSchema(schema) || result.fails) return;
  for (const [key, member] of members) {
    if (result.evaluated?.has(key)) continue;
    if (!result.evaluatedUnknown) checkOther(schema, key, member, result, evaluator);
    else if (evaluator.evaluate(schema, member).passes) result.evaluated?.add(key);
    else result.unknown ??= result.evaluatedUnknown;
  }
}

const keyCount = (object: JsonObject): number => Object.keys(object).length;

export const OBJECT_CHECKS: Record<string, KeywordCheck<JsonObject>> = {
  required(node, object, result) {
    for (const key of requiredOf(node)) {
      if (Object.hasOwn(object, key)) continue;
      const describe = (): string => `lacks the required key ${JSON.stringify(key)}`;
      result.reject(describe, { keyword: "required", missingKey: key });
    }
  },
  properties: checkMembers,
  patternProperties: checkMembers,
  additionalProperties: checkMembers,
  ...limit<JsonObject>("minProperties", "must have at least % keys", (object, n) => keyCount(object) >= n),
  ...limit<JsonObject>("maxProperties", "must have at most % keys", (object, n) => keyCount(object) <= n),
  propertyNames({ propertyNames }, object, result, evaluator) {
    if (!isSchema(propertyNames)) return;
    for (const key of Object.keys(object)) {
      const { issues, unknown } = evaluator.evaluate(propertyNames, key);
      const [first] = issues;
      if (first) result.reject(() => `is not an allowed key: its name ${first.describe()}`, { path: [key] });
      result.unknown ??= unknown;
    }
  },
  dependentRequired({ dependentRequired }, object, result) {
    for (const [key, needed] of Object.entries(isObject(dependentRequired) ? dependentRequired : {})) {
      if (!Object.hasOwn(object, key) || !Array.isArray(needed)) continue;
      for (const name of needed) {
        if (typeof name !== "string" || Object.hasOwn(object, name)) continue;
        result.reject(() => `lacks the key ${JSON.stringify(name)}, which ${JSON.stringify(key)} needs`);
      }
    }
  },
  dependentSchemas(node, object, result, evaluator) {
    for (const [key, schema] of schemaEntries(node, "dependentSchemas")) {
      if (Object.hasOwn(object, key)) result.include(evaluator.evaluate(schema, object, result));
    }
  },
  unevaluatedProperties(node, object, result, evaluator) {
    checkUnevaluated(node.unevaluatedProperties, Object.entries(object), result, evaluator);
  },
};

const checkItems: KeywordCheck<Json[]> = ({ prefixItems, items }, list, result, evaluator) => {
  const tuple = Array.isArray(prefixItems) ? prefixItems : [];
  for (const [index, item] of list.entries()) {
    const schema = index < tuple.length ? tuple[index] : items;
    if (isSchema(schema)) result.includeMember(index, evaluator.evaluate(schema, item));
  }
};

export const ARRAY_CHECKS: Record<string, KeywordCheck<Json[]>> = {
  ...limit<Json[]>("minItems", "must have at least % items", (list, least) => list.length >= least),
  ...limit<Json[]>("maxItems", "must have at most % items", (list, most) => list.length <= most),
  prefixItems: checkItems,
  items: checkItems,
  uniqueItems({ uniqueItems }, list, result) {
    if (uniqueItems !== true) return;
    const seen = new Set<string>();
    for (const [index, text] of list.map(canonicalJson).entries()) {
      if (seen.has(text)) result.reject(() => "repeats an earlier item", { path: [index] });
      seen.add(text);
    }
  },
  contains({ contains, minContains, maxContains }, list, result, evaluator) {
    if (!isSchema(contains)) return;
    const least = typeof minContains === "number" ? minContains : 1;
    const most = typeof maxContains === "number" ? maxContains : Infinity;
    const evaluations = list.map((item) => evaluator.evaluate(contains, item));
    for (const [index, { passes }] of evaluations.entries()) if (passes) result.evaluated?.add(index);
    const certain = evaluations.filter(({ passes }) => passes).length;
    const possible = evaluations.filter(({ fails }) => !fails);
    const unknown = possible.find(({ passes }) => !passes)?.unknown;
    const items = (count: number): string =>
      `${count === 1 ? "one item that matches" : `${count} items that match`} its \`contains\``;
    result.evaluatedUnknown ??= unknown && { ...unknown, path: [] };
    if (possible.length < least) result.reject(() => `must have at least ${items(least)}`);
    else if (certain > most) result.reject(() => `must have at most ${items(most)}`);
    else if (certain < least || possible.length > most) result.unknown ??= result.evaluatedUnknown;
  },
  unevaluatedItems(node, list, result, evaluator) {
    checkUnevaluated(node.unevaluatedItems, list.entries(), result, evaluator);
  },
};
