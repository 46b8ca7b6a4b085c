import type { Path } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonTypeOf, setOwn } from "../../json/value.ts";
import { refsOf } from "../../schema/refs.ts";
import { allowsType, declaredTypes } from "../../schema/types.ts";
import { hasAny } from "../rule.ts";
import { type AjvBuild, KEYWORD_TYPES } from "./builds.ts";
import { type Check, type Failure, inOrder, type Visit } from "./check.ts";
import { checkAnyType, checkArray, checkObject } from "./keywords.ts";
import { brokenLimits, coerce, type FormatCheck } from "./limits.ts";

export interface AjvOptions {
  build?: AjvBuild;
  coerceTypes?: boolean;
  allErrors?: boolean;
  formats?: FormatCheck;
}

export interface AjvResult {
  /** Null when the schema's references make the check endless or too long, or it is beyond this model. */
  valid: boolean | null;
  /** The value after coercion. */
  value: Json;
  /** Without `allErrors`, the last is the one that decided. */
  failures: Failure[];
  coercions: Visit[];
}

/** How many subschemas one check may visit. */
const MAX_STEPS = 200_000;

/** Ajv departs from the specification here: beside a union, it miscounts the items that a branch has evaluated. */
function isBeyondModel(node: JsonObject): boolean {
  const isMiscounted = node.unevaluatedItems !== undefined && hasAny(node, ["anyOf", "oneOf", "if"]);
  return isMiscounted || hasAny(node, ["$dynamicRef", "$recursiveRef"]);
}

/** The commonest case, a value of the one type that is all its schema asks, costs no more than this. */
function isPlainly(node: JsonObject, value: Json): boolean {
  if (node.type !== jsonTypeOf(value)) return false;
  for (const keyword in node) if (keyword !== "type" && KEYWORD_TYPES["2020-12"].has(keyword)) return false;
  return true;
}

/**
 * Checks a value as Ajv does, which needs `eval` and so cannot run in the page. Keywords go in Ajv's order, because a
 * coercion made in a branch that then fails is not undone.
 */
export function runAjv(
  root: JsonObject,
  input: Json,
  options: AjvOptions = {},
  start: Json = root,
): AjvResult {
  const { build = "draft-07", coerceTypes, allErrors, formats } = options;
  const failures: Failure[] = [];
  const coercions: Visit[] = [];
  let steps = 0;

  const all: Check["all"] = (items, passes) => {
    let valid = true;
    for (const item of items) {
      valid = passes(item) && valid;
      if (!valid && !allErrors) break;
    }
    return valid;
  };
  const trying: Check["trying"] = (attempt, forgets = (valid) => valid) => {
    const before = failures.length;
    const valid = attempt();
    if (forgets(valid)) failures.length = before;
    return valid;
  };

  /** `outer` is the check of the same value that led here. */
  const visit = (
    node: Json | undefined,
    holder: JsonObject | Json[],
    key: string | number,
    path: Path,
    union?: JsonObject,
    outer?: Check,
  ): boolean => {
    if (++steps > MAX_STEPS) throw new RangeError("too many steps");
    const fail: Check["fail"] = (keyword, message, property) => {
      failures.push({ node: node as Json, path, union, keyword, message, property });
      return false;
    };
    if (!isObject(node)) return node !== false || fail("false", "boolean schema is false");
    if (build !== "draft-07" && isBeyondModel(node)) throw new RangeError("no verdict");
    const current = (): Json => (holder as JsonObject)[key] as Json;
    if (isPlainly(node, current())) return true;
    const check: Check = {
      node,
      build,
      evaluated: new Set(),
      fail,
      all,
      trying,
      here: (child, within = union) => visit(child, holder, key, path, within, check),
      member: (child, name) => visit(child, current() as JsonObject, name, [...path, name], union),
      name: (child, name) => visit(child, [name], 0, path, union),
    };
    const passesForAnyType = (): boolean =>
      inOrder(
        check,
        () => node.$ref === undefined || check.here(refsOf(root).resolve(node)?.schema),
        () => checkAnyType(check, current),
      );
    const hasItsType = (): boolean => {
      const types = declaredTypes(node);
      if (!types?.length || allowsType(types, jsonTypeOf(current()))) return true;
      const coerced = coerceTypes
        ? types.map((type) => coerce(current(), type)).find((v) => v !== undefined)
        : undefined;
      if (coerced === undefined) {
        // Inside a branch or a condition Ajv goes on with these keywords, and what they coerce stays coerced.
        if (coerceTypes) passesForAnyType();
        return fail("type", `must be ${node.type}`);
      }
      setOwn(holder as JsonObject, String(key), coerced);
      coercions.push({ node, path, union });
      return true;
    };
    const passesForItsType = (): boolean => {
      const value = current();
      return inOrder(
        check,
        () => all(brokenLimits(node, value, formats), (breach) => fail(...breach)),
        () =>
          Array.isArray(value) ? checkArray(check, value) : !isObject(value) || checkObject(check, value),
      );
    };
    const valid = inOrder(check, hasItsType, passesForAnyType, passesForItsType);
    if (valid) for (const evaluated of check.evaluated) outer?.evaluated.add(evaluated);
    return valid;
  };

  const box = [coerceTypes && typeof input === "object" ? structuredClone(input) : input];
  try {
    const valid = visit(start, box, 0, []);
    return { valid, value: box[0] as Json, failures, coercions };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { valid: null, value: input, failures: [], coercions: [] };
  }
}
