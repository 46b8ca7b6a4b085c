import { getOrCreate, memoize } from "../cache/memoize.ts";
import { isObject, type Json, type JsonObject, type JsonType, jsonTypeOf } from "../json/value.ts";
import type { Dialect } from "./dialect.ts";
import type { Issue } from "./issue.ts";
import { byKeyword } from "./keywords.ts";
import { originOf, targetOf } from "./normal-form.ts";
import { readingOf, readSchema } from "./reader.ts";
import { COMBINATOR_CHECKS } from "./validation/combinators.ts";
import { ARRAY_CHECKS, OBJECT_CHECKS } from "./validation/containers.ts";
import { Evaluation, type Evaluator, type KeywordCheck, type PendingIssue } from "./validation/evaluation.ts";
import { NUMBER_CHECKS, STRING_CHECKS, VALUE_CHECKS } from "./validation/scalars.ts";
import type { Schema } from "./walk.ts";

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

/** Reads a schema as its author meant it, and tolerates dangling `$ref`s and overlapping `oneOf`s. */
export const LENIENT: Leniency = { danglingRefs: "any", oneOf: "any" };

export type Validator = (value: Json) => Verdict;

/** The reference validator: it follows the specification and ignores `format`. It reads the schema on first use. */
export function createValidator(source: Schema, options: Leniency & { dialect?: Dialect } = {}): Validator {
  const { dialect } = options;
  let root: Schema | undefined;
  return (value) => {
    root ??= (dialect ? readSchema(source, { dialect }) : readingOf(source)).root;
    return validateNode(root, value, options);
  };
}

/** Runs the reference validator on a schema that is already in the normal form. */
export function validateNode(node: Schema, value: Json, leniency?: Leniency): Verdict {
  return new ValidationRun(leniency).verdict(node, value);
}

/** For each type of value, the checks for a node's keywords, in the order in which they run. `unevaluated*` is last. */
const CHECKS: Record<JsonType, (node: JsonObject) => KeywordCheck[]> = {
  object: checksWith(OBJECT_CHECKS),
  array: checksWith(ARRAY_CHECKS),
  string: checksWith(STRING_CHECKS),
  number: checksWith(NUMBER_CHECKS),
  integer: checksWith(NUMBER_CHECKS),
  boolean: checksWith({}),
  null: checksWith({}),
};

function checksWith<Value extends Json>(
  ofType: Record<string, KeywordCheck<Value>>,
  ofAnyType = { ...VALUE_CHECKS, ...COMBINATOR_CHECKS },
): (node: JsonObject) => KeywordCheck[] {
  return memoize(byKeyword({ ...ofAnyType, ...ofType } as Record<string, KeywordCheck>));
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
    const toIssue = ({ path, describe, keyword, missingKey }: PendingIssue): Issue => ({
      path,
      message: describe(),
      ...(keyword && { keyword }),
      ...(missingKey !== undefined && { missingKey }),
    });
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
    for (const check of CHECKS[jsonTypeOf(value)](node)) check(node, value, result, this);
    return result;
  }

  #follow(target: Schema, value: Json, within: Evaluation): Evaluation {
    const byValue = getOrCreate(this.#followed, target, () => new Map<Json, Evaluation>());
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
