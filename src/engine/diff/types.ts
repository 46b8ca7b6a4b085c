import type { JsonType } from "../json/value.ts";
import type { Change, DifferenceKind } from "./comparison.ts";

export type { DifferenceKind };

/** One change in what a schema accepts, or in the information that it gives a client. */
export interface Difference extends Omit<Change, "effect" | "tag" | "predicate"> {
  /** The location in a call. Any item of an array is 0, and any key that is not listed is "*". */
  path: (string | number)[];
  /** One plain sentence, with code in backticks. */
  message: string;
}

/** What one of the two schemas says in a row of the tree. */
export interface TreeSide {
  pointer: string;
  /** Every subschema that the row shows: its own, and those behind its `$ref` and `allOf`. */
  pointers: string[];
  /** Null means any type; empty means that nothing is accepted. */
  types: JsonType[] | null;
  /** Such as `string[]`, for an array whose items are shown in its own row. */
  arrayType?: string;
  /** False when the types only follow from `enum`, `const`, a `$ref` or a union. */
  typeDeclared: boolean;
  required: boolean;
  union: "oneOf" | "anyOf" | "allOf" | null;
  /** The last part of the `$ref`. */
  ref: string | null;
  /** The pointer of the `$ref`'s target. */
  definition: string | null;
  /** The `$ref` points to an ancestor of this row. */
  cycle: boolean;
  /** The `$ref` has no target. */
  dangling: boolean;
  /** Such as `1 to 80 characters` and `default "a"`, each in full. */
  constraints: string[];
  description: string | null;
}

/** A row of the visualizer, with both schemas aligned. Plain JSON. */
export interface TreeNode {
  /** Unique in the tree, and stable when the schemas are edited. */
  id: string;
  /** A `keyword` row is labelled `items`, `other keys`, `not` and so on. The `group` row holds unused definitions. */
  role: "root" | "property" | "branch" | "keyword" | "group" | "definition";
  label: string;
  /** Null where that schema has no such location. */
  before: TreeSide | null;
  after: TreeSide | null;
  differences: Difference[];
  /** Some row below this one has a difference. */
  changedBelow: boolean;
  /** Rows below this one were left out to bound the tree's size. */
  cut: boolean;
  children: TreeNode[];
}
