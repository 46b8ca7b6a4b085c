import type { Path } from "../../json/pointer.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import type { AjvBuild } from "./builds.ts";

/** A subschema at a place in the value. */
export interface Visit {
  node: Json;
  path: Path;
  /** The innermost `anyOf` or `oneOf` that was being tried. */
  union: JsonObject | undefined;
}

export interface Failure extends Visit {
  keyword: string;
  /** Ajv's own words, which follow the place. */
  message: string;
  /** The property that is missing, or one too many. */
  property?: string;
}

/** One subschema being held against one value: what the code for a group of keywords works with. */
export interface Check {
  node: JsonObject;
  build: AjvBuild;
  /** The keys and indices that a keyword has dealt with, for `unevaluatedProperties` and `unevaluatedItems`. */
  evaluated: Set<string | number>;
  fail(keyword: string, message: string, property?: string): false;
  /** Holds the same value to another subschema. */
  here(schema: Json | undefined, union?: JsonObject): boolean;
  member(schema: Json | undefined, key: string | number): boolean;
  /** Holds a property's name to a subschema. */
  name(schema: Json | undefined, name: string): boolean;
  /** Runs `attempt`, and forgets its failures where `forgets` says so of its verdict. */
  trying(attempt: () => boolean, forgets?: (valid: boolean) => boolean): boolean;
  /** `every`, but with `allErrors` it goes on after a failure. */
  all<T>(items: Iterable<T>, passes: (item: T) => boolean): boolean;
}

export function inOrder(check: Check, ...steps: (() => boolean)[]): boolean {
  return check.all(steps, (step) => step());
}
