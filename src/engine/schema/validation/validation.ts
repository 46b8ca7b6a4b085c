import { memoize } from "../../cache/memoize.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import type { Issue } from "../issue.ts";
import { byKeyword } from "../keywords.ts";
import { originOf, targetOf } from "../normal-form.ts";
import type { Schema } from "../walk.ts";
import { COMBINATOR_CHECKS } from "./combinators.ts";
import { ARRAY_CHECKS, OBJECT_CHECKS } from "./containers.ts";
import { Evaluation, type Evaluator, type KeywordCheck, type PendingIssue } from "./evaluation.ts";
import { NUMBER_CHECKS, STRING_CHECKS, VALUE_CHECKS } from "./scalars.ts";

export interface Verdict {
  /** Null where a problem in the schema, such as a dangling `$ref`, prevents a verdict. */
  valid: boolean | null;
  issues: Issue[];
}

/** Options to tolerate two common problems in schemas. */
export interface Leniency {
  danglingRefs?: "error" | "any";
  oneOf?: "exact" | "any";
}

/** The keyword checks for each type of value, in the order in which they run. `unevaluated*` must come last. */
const CHECKS = {
  object: checksWith(OBJECT_CHECKS),
  array: checksWith(ARRAY_CHECKS),
  string: checksWith(STRING_CHECKS),
  number: checksWith(NUMBER_CHECKS),
  other: checksWith({}),
};

/** Makes a function that returns the checks for a node's keywords, with a cache. */
function checksWith<Value extends Json>(
  ofType: Record<string, KeywordCheck<Value>>,
  ofAnyType = { ...VALUE_CHECKS, ...COMBINATOR_CHECKS },
): (node: JsonObject) => KeywordCheck[] {
  return memoize(byKeyword({ ...ofAnyType, ...ofType } as Record<string, KeywordCheck>));
}

function checksFor(node: JsonObject, value: Json): KeywordCheck[] {
  if (Array.isArray(value)) return CHECKS.array(node);
  if (isObject(value)) return CHECKS.object(node);
  if (typeof value === "string") return CHECKS.string(node);
  return typeof value === "number" ? CHECKS.number(node) : CHECKS.other(node);
}

const SCALAR_CHECKS = { string: checksWith(STRING_CHECKS, {}), number: checksWith(NUMBER_CHECKS, {}) };

/** Whether a string or a number passes the keywords for its type. Any other value does. */
export function passesScalarKeywords(node: JsonObject, value: Json): boolean {
  const type = typeof value;
  if (type !== "string" && type !== "number") return true;
  const checks = SCALAR_CHECKS[type](node);
  if (checks.length === 0) return true;
  const result = new Evaluation(false);
  const validation = new ValidationRun();
  for (const check of checks) check(node, value, result, validation);
  return !result.fails;
}

const CIRCULAR = "cannot be checked: its `$ref`s go round in a circle, or too deep";

/**
 * Validates values against nodes of the normal form. It caches each `$ref`'s result for each value, so that doubling
 * `$ref`s and recursive unions take linear time. The values must not change for as long as it is used.
 */
export class ValidationRun implements Evaluator {
  readonly oneOfAsAnyOf: boolean;
  readonly #danglingAsAny: boolean;
  readonly #followed = new Map<Schema, Map<Json, Evaluation>>();

  constructor({ danglingRefs, oneOf }: Leniency = {}) {
    this.oneOfAsAnyOf = oneOf === "any";
    this.#danglingAsAny = danglingRefs === "any";
  }

  verdict(node: Schema, value: Json): Verdict {
    const toIssue = ({ path, describe }: PendingIssue): Issue => ({ path, message: describe() });
    try {
      const { fails, issues, unknown } = this.evaluate(node, value);
      if (fails) return { valid: false, issues: issues.map(toIssue) };
      return unknown ? { valid: null, issues: [toIssue(unknown)] } : { valid: true, issues: [] };
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      this.#followed.clear();
      return { valid: null, issues: [{ path: [], message: CIRCULAR }] };
    }
  }

  evaluate(node: Schema, value: Json, within?: Evaluation): Evaluation {
    const tracksEvaluated =
      within?.evaluated !== undefined ||
      (isObject(node) && (node.unevaluatedProperties ?? node.unevaluatedItems) !== undefined);
    const result = new Evaluation(tracksEvaluated);
    if (node === false) result.reject(() => "is not allowed here");
    if (!isObject(node)) return result;
    const { dangling, unread } = originOf(node);
    if (dangling !== undefined && !this.#danglingAsAny)
      result.markUnknown("meets a `$ref` that leads nowhere");
    if (unread) result.markUnknown("cannot be checked: the schema is nested too deep");
    const target = targetOf(node);
    if (target) result.include(this.#follow(target.schema, value, result));
    for (const check of checksFor(node, value)) check(node, value, result, this);
    return result;
  }

  #follow(target: Schema, value: Json, within: Evaluation): Evaluation {
    const byValue = this.#followed.get(target) ?? new Map<Json, Evaluation>();
    this.#followed.set(target, byValue);
    const known = byValue.get(value);
    if (known && (known.evaluated || !within.evaluated)) return known;
    // A `$ref` that returns here with the same value gets this result, which ends the cycle.
    const circular = new Evaluation(true);
    circular.markUnknown(CIRCULAR);
    byValue.set(value, circular);
    const result = this.evaluate(target, value, within);
    byValue.set(value, result);
    return result;
  }
}
