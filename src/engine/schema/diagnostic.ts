/** Something that the reader reports about one subschema. It never stops the reading. */
export interface Diagnostic {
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
