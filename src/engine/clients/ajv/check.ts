import type { Path } from "../../json/pointer.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import type { AjvBuild } from "./builds.ts";

/** A subschema, applied at one location in the value. */
export interface Visit {
  node: Json;
  path: Path;
  /** The innermost `anyOf` or `oneOf` that was being tried. */
  union: JsonObject | undefined;
}

export interface Failure extends Visit {
  keyword: string;
  /** Ajv's own message, without the location that it starts with. */
  message: string;
  /** The property that is missing or not allowed. */
  property?: string;
}

/** Says whether a value fits a format. True if the format is unknown, or is for another type. */
export type FormatCheck = (format: string, value: string | number) => boolean;

/** The validation of one value against one subschema, as the code of a keyword sees it. */
export interface Check {
  readonly node: JsonObject;
  readonly build: AjvBuild;
  readonly formats: FormatCheck | undefined;
  /** The keys and indices that a keyword has evaluated, for `unevaluatedProperties` and `unevaluatedItems`. */
  evaluated: (string | number)[];
  fail(keyword: string, message: string, property?: string): false;
  /** Validates the same value against another subschema. */
  here(schema: Json | undefined, union?: JsonObject): boolean;
  /** Validates one property or item of the value. */
  member(schema: Json | undefined, key: string | number): boolean;
  /** Validates the name of a property. */
  name(schema: Json | undefined, name: string): boolean;
  /** Runs `attempt`, and drops its failures if `drops` returns true for its result: by default, if it passes. */
  trying(attempt: () => boolean, drops?: (valid: boolean) => boolean): boolean;
  /** Like `every`, but with `allErrors` it goes on after a failure. */
  all<T>(items: readonly T[], passes: (item: T, index: number) => boolean): boolean;
}

export type KeywordCheck<Value extends Json = Json> = (check: Check, value: Value) => boolean;

/** The code for each keyword, in the order in which Ajv runs it. */
export type KeywordChecks<Value extends Json = Json> = Record<string, KeywordCheck<Value>>;

/** Makes a function that runs only the checks whose keywords a subschema has, in the order of `checks`. */
export function byKeyword<Value extends Json>(
  checks: KeywordChecks<Value>,
): (check: Check, value: () => Value) => boolean {
  const ordered = Object.values(checks);
  const ranks = new Map(Object.keys(checks).map((keyword, rank) => [keyword, rank]));
  return (check, value) => {
    const found: number[] = [];
    for (const keyword in check.node) {
      const rank = ranks.get(keyword);
      if (rank !== undefined && check.node[keyword] !== undefined) found.push(rank);
    }
    if (found.length === 0) return true;
    if (found.length > 1) found.sort((a, b) => a - b);
    return check.all(found, (rank) => (ordered[rank] as KeywordCheck<Value>)(check, value()));
  };
}
