import type { Path } from "../../json/pointer.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import type { Schema } from "../walk.ts";

/** An issue that is worded only if it is shown. Most belong to a union's branch that failed while another passed. */
export interface PendingIssue {
  path: Path;
  word: () => string;
}

/** `$ref`s that double at each level would double the issues too. */
const MAX_ISSUES = 100;

/** What one subschema makes of one value. Its paths start at that value, so it holds wherever the two meet. */
export class Evaluation {
  readonly issues: PendingIssue[] = [];
  /** A fault of the schema that hides whether the value passes. */
  doubt: PendingIssue | undefined;
  /** The keys or indices that were looked at. Kept only for an `unevaluated*` keyword. */
  readonly evaluated: Set<string | number> | undefined;
  /** A fault of the schema that hides whether more of them were. */
  evaluationDoubt: PendingIssue | undefined;

  constructor(tracksEvaluated: boolean) {
    this.evaluated = tracksEvaluated ? new Set() : undefined;
  }

  get fails(): boolean {
    return this.issues.length > 0;
  }

  get passes(): boolean {
    return !this.fails && !this.doubt;
  }

  reject(word: () => string, path: Path = []): void {
    if (this.issues.length < MAX_ISSUES) this.issues.push({ path, word });
  }

  /** A part of the schema cannot be applied, and might have looked at any key or item. */
  cannotTell(message: string): void {
    this.doubt ??= { path: [], word: () => message };
    this.evaluationDoubt ??= this.doubt;
  }

  /** Takes on what another subschema makes of the same value. */
  include(other: Evaluation): void {
    for (const issue of other.issues) {
      if (this.issues.length < MAX_ISSUES && !this.issues.includes(issue)) {
        this.issues.push(issue);
      }
    }
    this.doubt ??= other.doubt;
    this.includeEvaluated(other);
  }

  /** What a subschema looked at counts only if the value passes it. */
  includeEvaluated(other: Evaluation): void {
    if (!this.evaluated || other.fails) return;
    this.evaluationDoubt ??= other.evaluationDoubt ?? other.doubt;
    if (other.passes) for (const key of other.evaluated ?? []) this.evaluated.add(key);
  }

  /** Takes on what a subschema makes of one key or item. */
  includeMember(key: string | number, { issues, doubt }: Evaluation): void {
    this.evaluated?.add(key);
    for (const { path, word } of issues) this.reject(word, [key, ...path]);
    if (doubt) this.doubt ??= { ...doubt, path: [key, ...doubt.path] };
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
