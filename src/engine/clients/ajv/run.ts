import { isObject, type Json, type JsonObject, jsonTypeOf } from "../../json/value.ts";
import { refsOf } from "../../schema/refs.ts";
import { allowsType, declaredTypes } from "../../schema/types.ts";
import { hasAny } from "../rule.ts";
import { type AjvOptions, Check, type Failure, type Run, type Visit } from "./check.ts";
import { checkAnyType, checkOwnType } from "./keywords.ts";
import { coerce } from "./limits.ts";

export interface AjvResult {
  /** Null when the schema's references make the check endless or too long, or this model does not cover the schema. */
  valid: boolean | null;
  /** The value after coercion. */
  value: Json;
  /** Without `allErrors`, the last one is the reason for the rejection. */
  failures: Failure[];
  coercions: Visit[];
}

/** How many subschemas one check may visit. */
const MAX_STEPS = 200_000;

/** Not modelled: dynamic references, and `unevaluatedItems` beside a union, where Ajv miscounts the items. */
function isNotModelled(node: JsonObject): boolean {
  const isMiscounted = node.unevaluatedItems !== undefined && hasAny(node, ["anyOf", "oneOf", "if"]);
  return isMiscounted || hasAny(node, ["$dynamicRef", "$recursiveRef"]);
}

/**
 * Validates a value as Ajv does. Ajv itself needs `eval`, so it cannot run in the page. Keywords run in Ajv's order,
 * because a coercion made in a branch that then fails is not undone.
 */
export function runAjv(
  root: JsonObject,
  input: Json,
  options: AjvOptions = {},
  start: Json = root,
): AjvResult {
  const { build = "draft-07", coerceTypes, allErrors, formats } = options;
  const run: Run = {
    root,
    build,
    coerceTypes,
    allErrors,
    formats,
    failures: [],
    coercions: [],
    steps: 0,
    passes,
  };
  // Coercion replaces a value in its parent, so the root needs a parent too.
  const parent = [coerceTypes && typeof input === "object" ? structuredClone(input) : input];
  try {
    const valid = passes(new Check(run, start, { parent, key: 0, path: [] }));
    return { valid, value: parent[0] as Json, failures: run.failures, coercions: run.coercions };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { valid: null, value: input, failures: [], coercions: [] };
  }
}

function passes(check: Check): boolean {
  const { node, run } = check;
  if (++run.steps > MAX_STEPS) throw new RangeError("too many steps");
  if (!isObject(node)) return node !== false || check.fail("false", "boolean schema is false");
  if (run.build !== "draft-07" && isNotModelled(node)) throw new RangeError("no verdict");
  let valid = checkType(check);
  if (valid || run.allErrors) valid = checkRefAndAnyType(check) && valid;
  if (valid || run.allErrors) valid = checkOwnType(check) && valid;
  return valid;
}

function checkType(check: Check): boolean {
  const { node, run, value } = check;
  const types = declaredTypes(node);
  if (!types?.length || allowsType(types, jsonTypeOf(value))) return true;
  if (run.coerceTypes) {
    const coerced = types.map((type) => coerce(value, type)).find((each) => each !== undefined);
    if (coerced !== undefined) return check.coerceTo(coerced);
    // Inside a branch or a condition Ajv goes on with these keywords, and what they coerce stays coerced.
    checkRefAndAnyType(check);
  }
  return check.fail("type", `must be ${node.type}`);
}

function checkRefAndAnyType(check: Check): boolean {
  const { node, run } = check;
  const valid = node.$ref === undefined || check.here(refsOf(run.root).resolve(node)?.schema);
  return valid || run.allErrors ? checkAnyType(check) && valid : false;
}
