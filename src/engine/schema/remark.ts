/** Something that the reader met at one place of a source schema. It reads on, whatever it meets. */
export interface Remark {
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
