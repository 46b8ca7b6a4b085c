import type { Json } from "../json/value.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { code, joinSome } from "../text.ts";

/** Bit flags for whether a change may narrow or widen the set of accepted values. Zero means neither. */
export type Directions = number;
export const NARROWS = 1;
export const WIDENS = 2;
export const EITHER = NARROWS | WIDENS;

const EFFECTS = {
  "type-lost": 0,
  "type-gained": 0,
  "description-lost": 0,
  "default-lost": 0,
  narrowed: NARROWS,
  "required-added": NARROWS,
  widened: WIDENS,
  "required-removed": WIDENS,
  "structure-erased": WIDENS,
  undecided: EITHER,
};
export type DifferenceKind = keyof typeof EFFECTS;

/** A difference, without its path in the call. */
export interface Change {
  kind: DifferenceKind;
  /** The subschema in the schema before, or its nearest ancestor when it is new. */
  pointer: string;
  /** The subschema in the schema after, or its nearest ancestor when it is gone. */
  afterPointer: string;
  /** The keyword that changed, where it is a single one. */
  keyword: string | null;
  /** The pointers of the union branches that were removed (if `kind` is `narrowed`) or added (if it is `widened`). */
  branches?: string[];
  effect: Directions;
  /** Marks the changes that a review treats specially. */
  tag?: "key-added" | "key-removed" | "safe-integers" | "dangling-ref";
  /** A sentence without its subject: "is now required". */
  predicate: string;
}

interface Link {
  /** The key or index from this location to the child. Undefined for a branch at the same location. */
  step: string | number | undefined;
  comparison: Comparison;
  /** The effects that do not count, because another branch covers those values. */
  ignored: Directions;
}

/** The changes at one location, and links to its children. Comparisons are shared, so they form a graph. */
export class Comparison {
  effect: Directions = 0;
  readonly changes: Change[] = [];
  readonly links: Link[] = [];
  readonly comparer: Comparer;
  readonly before: MergedSchema;
  readonly after: MergedSchema;

  constructor(comparer: Comparer, before: MergedSchema, after: MergedSchema) {
    this.comparer = comparer;
    this.before = before;
    this.after = after;
  }

  note(kind: DifferenceKind, keyword: string | null, predicate: string, details: Partial<Change> = {}): this {
    const { pointer = this.before.pointer, afterPointer = this.after.pointer } = details;
    const effect = details.effect ?? EFFECTS[kind];
    this.effect |= effect;
    this.changes.push({ ...details, kind, keyword, predicate, effect, pointer, afterPointer });
    return this;
  }

  undecided(keyword: string | null, predicate: string, details?: Partial<Change>): this {
    return this.note("undecided", keyword, predicate, details);
  }

  /** Notes that a size limit was reached. */
  tooLarge(): this {
    return this.undecided(null, "is too large to compare in full, so Wiretype cannot decide what changed");
  }

  /** Removes an effect from the changes noted so far, once it is proven not to occur. */
  ruleOut(effect: Directions): void {
    this.effect &= ~effect;
    for (const change of this.changes) change.effect &= ~effect;
  }

  link(comparison: Comparison, step?: string | number, ignored: Directions = 0): void {
    this.effect |= comparison.effect & ~ignored;
    this.links.push({ step, comparison, ignored });
  }
}

/** True only if it is certain that `outer` accepts every string that `inner` does. More exact than their keywords. */
export type StringInclusion = (inner: MergedSchema, outer: MergedSchema) => boolean;

/** What the functions that compare keywords need from `SchemaComparer`. */
export interface Comparer {
  readonly isSubset: StringInclusion | undefined;
  compare(before: MergedSchema, after: MergedSchema): Comparison;
  /** Counts work against the budget. False once it is spent. */
  spend(steps: number): boolean;
}

export function quote(value: Json): string {
  return code(JSON.stringify(value));
}

/** "a, b or c", with a count for the rest of a long list. */
export function joinList(items: string[], conjunction: "and" | "or"): string {
  return joinSome(items, 5, conjunction);
}
