import type { Path } from "../../json/pointer.ts";
import {
  canonicalJson,
  isObject,
  type Json,
  type JsonObject,
  jsonEqual,
  jsonTypeOf,
  setOwn,
} from "../../json/value.ts";
import { compilePattern } from "../../schema/pattern.ts";
import { allowsType, declaredTypes } from "../../schema/types.ts";
import { propertiesOf, requiredOf } from "../../schema/walk.ts";
import { isUnconstrained } from "../keywords.ts";
import { refsOf } from "../published.ts";
import { listOf } from "../rule.ts";

/** A subschema at a place in the value. */
export interface Visit {
  node: Json;
  path: Path;
  /** The innermost `anyOf` or `oneOf` that was being tried. */
  union: JsonObject | undefined;
}

export interface Failure extends Visit {
  keyword: string;
}

export interface AjvResult {
  /** Null when the schema's `$ref`s make the check endless or too long. */
  valid: boolean | null;
  /** The value after coercion. */
  value: Json;
  /** The last is the one that decided. */
  failures: Failure[];
  coercions: Visit[];
}

/** How many subschemas one check may visit. */
const MAX_STEPS = 200_000;

/** Ajv leaves out the code for such a schema, and for the `anyOf` or `if` that it makes pointless. */
function isAlwaysValid(schema: Json | undefined): boolean {
  return schema === undefined || schema === true || isUnconstrained(schema);
}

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

/** The first bound, pattern or count that a value breaks. */
function brokenLimit(node: JsonObject, value: Json): string | undefined {
  const outside = (size: number, min: string, max: string): string | undefined =>
    size < Number(node[min]) ? min : size > Number(node[max]) ? max : undefined;
  if (typeof value === "number") {
    if (value <= Number(node.exclusiveMinimum)) return "exclusiveMinimum";
    if (value >= Number(node.exclusiveMaximum)) return "exclusiveMaximum";
    if (node.multipleOf && !Number.isInteger(value / Number(node.multipleOf))) return "multipleOf";
    return outside(value, "minimum", "maximum");
  }
  if (typeof value === "string") {
    if (typeof node.pattern === "string" && !compilePattern(node.pattern)?.test(value)) return "pattern";
    return node.minLength || node.maxLength !== undefined
      ? outside([...value].length, "minLength", "maxLength")
      : undefined;
  }
  if (Array.isArray(value)) return outside(value.length, "minItems", "maxItems");
  if (!isObject(value)) return undefined;
  if (requiredOf(node).some((name) => !Object.hasOwn(value, name))) return "required";
  return outside(Object.keys(value).length, "minProperties", "maxProperties");
}

/**
 * Checks a value as Ajv's draft-07 build does, which needs `eval` and so cannot run in the page. Keywords go in Ajv's
 * order and stop at the first failure, because a coercion made in a branch that then fails is not undone.
 */
export function runAjv(root: JsonObject, input: Json, coerceTypes: boolean, start: Json = root): AjvResult {
  const failures: Failure[] = [];
  const coercions: Visit[] = [];
  let steps = 0;

  const check = (
    node: Json | undefined,
    holder: JsonObject | Json[],
    key: string | number,
    path: Path,
    union?: JsonObject,
  ): boolean => {
    if (++steps > MAX_STEPS) throw new RangeError("too many steps");
    if (node === undefined || node === true) return true;
    const fail = (keyword: string): false => {
      failures.push({ node, path, union, keyword });
      return false;
    };
    if (!isObject(node)) return fail("false");
    const current = (): Json => (holder as JsonObject)[key] as Json;
    const here = (child: Json | undefined, within = union): boolean =>
      check(child, holder, key, path, within);

    const passesForAnyType = (): boolean => {
      if (!here(refsOf(root).resolve(node)?.schema)) return false;
      if (node.const !== undefined && !jsonEqual(node.const, current())) return fail("const");
      if (node.enum && !listOf(node.enum).some((option) => jsonEqual(option, current()))) return fail("enum");
      if (node.not !== undefined && here(node.not)) return fail("not");
      const anyOf = listOf(node.anyOf);
      if (node.anyOf && !anyOf.some(isAlwaysValid) && !anyOf.some((branch) => here(branch, node)))
        return fail("anyOf");
      if (node.oneOf) {
        let passing = 0;
        for (const branch of listOf(node.oneOf)) if (passing < 2 && here(branch, node)) passing++;
        if (passing !== 1) return fail("oneOf");
      }
      if (!listOf(node.allOf).every((part) => here(part))) return false;
      return (
        node.if === undefined ||
        [node.then, node.else].every(isAlwaysValid) ||
        here(here(node.if) ? node.then : node.else)
      );
    };

    const types = declaredTypes(node);
    if (types && !allowsType(types, jsonTypeOf(current()))) {
      const coerced = coerceTypes
        ? types.map((type) => coerce(current(), type)).find((v) => v !== undefined)
        : undefined;
      if (coerced === undefined) {
        // Inside a branch or a condition Ajv goes on with these keywords, and what they coerce stays coerced.
        if (coerceTypes) passesForAnyType();
        return fail("type");
      }
      setOwn(holder as JsonObject, String(key), coerced);
      coercions.push({ node, path, union });
    }
    if (!passesForAnyType()) return false;

    const value = current();
    const limit = brokenLimit(node, value);
    if (limit) return fail(limit);
    if (typeof value !== "object" || value === null) return true;
    const member = (child: Json | undefined, name: string | number): boolean =>
      check(child, value, name, [...path, name], union);

    if (Array.isArray(value)) {
      const { items } = node;
      const tuple = listOf(items);
      if (
        !value.every(
          (_, i) => i < tuple.length || member(Array.isArray(items) ? node.additionalItems : items, i),
        )
      )
        return false;
      if (!tuple.every((child, i) => i >= value.length || member(child, i))) return false;
      if (node.contains !== undefined && !value.some((_, i) => member(node.contains, i)))
        return fail("contains");
      return (
        !node.uniqueItems || new Set(value.map(canonicalJson)).size === value.length || fail("uniqueItems")
      );
    }
    const names = Object.keys(value);
    const isPresent = (name: Json): boolean => Object.hasOwn(value, String(name));
    const properties = propertiesOf(node);
    const patterns = Object.entries(node.patternProperties ?? {}).map(
      ([text, child]) => [compilePattern(text), child] as const,
    );
    const isDeclared = (name: string): boolean =>
      Object.hasOwn(properties, name) || patterns.some(([pattern]) => pattern?.test(name));
    return (
      (names.every((name) => check(node.propertyNames, [name], 0, path, union)) || fail("propertyNames")) &&
      names.every((name) => isDeclared(name) || member(node.additionalProperties, name)) &&
      Object.entries(node.dependencies ?? {}).every(
        ([name, needs]) =>
          !isPresent(name) ||
          (Array.isArray(needs) ? needs.every(isPresent) || fail("dependencies") : here(needs)),
      ) &&
      Object.keys(properties).every((name) => !isPresent(name) || member(properties[name], name)) &&
      patterns.every(([pattern, child]) => names.every((name) => !pattern?.test(name) || member(child, name)))
    );
  };

  const box = [coerceTypes && typeof input === "object" ? structuredClone(input) : input];
  try {
    const valid = check(start, box, 0, []);
    return { valid, value: box[0] as Json, failures, coercions };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { valid: null, value: input, failures: [], coercions: [] };
  }
}
