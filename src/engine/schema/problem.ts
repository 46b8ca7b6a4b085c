/** A problem that `reader.ts` found in one subschema. Reading continues after it. */
export interface SchemaProblem {
  kind:
    | "dangling-ref"
    | "invalid-pattern"
    | "circular-ref"
    | "too-large"
    | "one-of-as-any-of"
    | "unevaluated";
  pointer: string;
  /** The rest of a sentence about the subschema: "is nested over 200 levels deep". */
  predicate: string;
}
