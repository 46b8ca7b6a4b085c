import type { Json, JsonObject } from "../../json/value.ts";
import { type Issue, memberPath } from "../issue.ts";
import type { Schema } from "../walk.ts";

/** An issue whose message is built only if it is shown. Most belong to a union's branch that failed while another passed. */
export type PendingIssue = Omit<Issue, "message"> & { describe: () => string };

/** `$ref`s that double at each level would double the issues too. So past this, each location keeps only one. */
const MAX_ISSUES = 100;

/** The result of one subschema for one value. Its paths start at that value, so it can be reused at any location. */
export class Evaluation {
  readonly issues: PendingIssue[] = [];
  /** A problem in the schema that makes it unknown whether the value passes. */
  unknown: PendingIssue | undefined;
  /** The keys or indices that were evaluated. Kept only for an `unevaluated*` keyword. */
  readonly evaluated: Set<string | number> | undefined;
  /** A problem in the schema that makes it unknown whether more of them were evaluated. */
  evaluatedUnknown: PendingIssue | undefined;
  #locationsPastLimit: Set<string> | undefined;

  constructor(tracksEvaluated: boolean) {
    this.evaluated = tracksEvaluated ? new Set() : undefined;
  }

  get fails(): boolean {
    return this.issues.length > 0;
  }

  get passes(): boolean {
    return !this.fails && !this.unknown;
  }

  reject(describe: () => string, { path = [], keyword, missingKey }: Partial<PendingIssue> = {}): void {
    this.#add({ path, describe, keyword, missingKey });
  }

  #add(issue: PendingIssue): void {
    if (this.issues.length >= MAX_ISSUES) {
      const location = JSON.stringify(memberPath(issue));
      this.#locationsPastLimit ??= new Set();
      if (this.#locationsPastLimit.has(location)) return;
      this.#locationsPastLimit.add(location);
    } else if (this.issues.includes(issue)) return;
    this.issues.push(issue);
  }

  /** A part of the schema cannot be applied, and might have evaluated any key or item. */
  markUnknown(message: string): void {
    this.unknown ??= { path: [], describe: () => message };
    this.evaluatedUnknown ??= this.unknown;
  }

  /** Adds another subschema's result for the same value. */
  include(other: Evaluation): void {
    for (const issue of other.issues) this.#add(issue);
    this.unknown ??= other.unknown;
    this.includeEvaluated(other);
  }

  /** What a subschema evaluated counts only if the value passes it. */
  includeEvaluated(other: Evaluation): void {
    if (!this.evaluated || other.fails) return;
    this.evaluatedUnknown ??= other.evaluatedUnknown ?? other.unknown;
    if (other.passes) for (const key of other.evaluated ?? []) this.evaluated.add(key);
  }

  /** Adds a subschema's result for one key or item. */
  includeMember(key: string | number, { issues, unknown }: Evaluation): void {
    this.evaluated?.add(key);
    for (const issue of issues) this.#add({ ...issue, path: [key, ...issue.path] });
    if (unknown) this.unknown ??= { ...unknown, path: [key, ...unknown.path] };
  }
}

/** What the checks need from the validation that runs them. */
export interface Evaluator {
  readonly oneOfAsAnyOf: boolean;
  /** `within` is the evaluation of the same value that this one will be part of. */
  evaluate(schema: Schema, value: Json, within?: Evaluation): Evaluation;
}

/** Applies one keyword, or a few that work together. It does nothing where the keyword's value is malformed. */
export type KeywordCheck<Value extends Json = Json> = (
  node: JsonObject,
  value: Value,
  result: Evaluation,
  evaluator: Evaluator,
) => void;
