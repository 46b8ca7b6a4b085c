import { formatPath } from "../json/pointer.ts";
import { jsonEqual } from "../json/value.ts";
import { keywordsWhere } from "../schema/keywords.ts";
import type { Alternative } from "../schema/merge/alternatives.ts";
import { type MergedSchema, Merger } from "../schema/merge/merger.ts";
import { type Schema, withoutKeywords } from "../schema/walk.ts";
import { code } from "../text.ts";
import { alternativesOf } from "./alternatives.ts";
import {
  type Change,
  type Comparer,
  Comparison,
  type Directions,
  type StringInclusion,
  WIDENS,
} from "./comparison.ts";
import { compareAnnotations, compareTypeHints } from "./hints.ts";
import { IdenticalSchemas } from "./identical.ts";
import { compareKinds } from "./kinds.ts";
import type { Difference } from "./types.ts";

const MAX_PATH_LENGTH = 59;

/** A change, with its location in a call. */
export type LocatedChange = Change & Pick<Difference, "path">;

/**
 * How two schemas differ in what they accept and in what they say to a client. No difference means that they accept
 * the same values. A change in a shared definition is listed once, at the first location that uses it.
 */
export function diffSchemas(before: Schema, after: Schema): Difference[] {
  if (jsonEqual(before, after)) return [];
  const differences = new Map<string, Difference>();
  for (const change of listChanges(new SchemaComparer().compareRoots(before, after), 0)) {
    const { kind, path, pointer, afterPointer, keyword, branches, predicate } = change;
    const message = `${subjectOf(path)} ${predicate}.`;
    // An undecided change often repeats in each branch of a union. Report it once.
    const key = JSON.stringify(kind === "undecided" ? [path, message] : [pointer, afterPointer, message]);
    if (differences.has(key)) continue;
    const difference = { kind, pointer, afterPointer, path, keyword, message };
    differences.set(key, branches?.length ? { ...difference, branches } : difference);
  }
  return [...differences.values()];
}

/** The changes that may make `after` reject a value that `before` accepts. Empty means that there is no such value. */
export function findNarrowings(before: Schema, after: Schema, isSubset: StringInclusion): LocatedChange[] {
  // Without annotations, schemas that differ only in descriptions are equal without a deep comparison.
  const bare = (schema: Schema): Schema => withoutKeywords(schema, ...ANNOTATIONS);
  const root = new SchemaComparer(isSubset).compareRoots(bare(before), bare(after));
  return listChanges(root, WIDENS).filter(({ effect }) => effect !== 0);
}

const ANNOTATIONS = keywordsWhere(({ role }, name) => role === "annotation" && name !== "format");

/** Walks the graph of comparisons, and leaves out the changes whose only effects are `skipped`. */
function listChanges(root: Comparison, skipped: Directions): LocatedChange[] {
  const changes: LocatedChange[] = [];
  const visited = new Map<Comparison, Directions>();
  const stack = [{ comparison: root, path: [] as Difference["path"], ignored: skipped }];
  for (let next = stack.pop(); next; next = stack.pop()) {
    const { comparison, path, ignored } = next;
    const ignoredBefore = visited.get(comparison);
    if (ignoredBefore !== undefined && (ignoredBefore & ~ignored) === 0) continue;
    visited.set(comparison, ignored & (ignoredBefore ?? ignored));

    for (const change of comparison.changes) {
      if (change.effect === 0 || (change.effect & ~ignored) !== 0) changes.push({ ...change, path });
    }
    for (const link of comparison.links.toReversed()) {
      if (link.comparison.changes.length + link.comparison.links.length === 0) continue;
      const below = link.step === undefined ? path : [...path, link.step];
      stack.push({ comparison: link.comparison, path: below, ignored: ignored | link.ignored });
    }
  }
  return changes;
}

function subjectOf(path: Difference["path"]): string {
  if (path.length === 0) return "The top level";
  const text = formatPath(path);
  // The end of a long path says more than its start.
  return code(text.length > MAX_PATH_LENGTH ? `…${text.slice(-MAX_PATH_LENGTH)}` : text);
}

const MAX_STEPS = 200_000;
const MAX_DEPTH = 200;

/** Walks two schemas together. Each pair of subschemas is compared once, however many `$ref`s lead to it. */
class SchemaComparer implements Comparer {
  readonly isSubset: StringInclusion | undefined;
  readonly #identical = new IdenticalSchemas();
  readonly #done = new Map<string, Comparison>();
  /** The comparisons in progress, and whether a cycle has used the unfinished result of each. */
  readonly #open = new Map<Comparison, boolean>();
  readonly #assumed = new Map<string, Directions>();
  #needsAnotherPass = false;
  #steps = 0;

  constructor(isSubset?: StringInclusion) {
    this.isSubset = isSubset;
  }

  /** Iterates to a fixed point, starting from the assumption that a cycle changes nothing. */
  compareRoots(before: Schema, after: Schema): Comparison {
    const roots = [new Merger(before).root, new Merger(after).root] as const;
    let result: Comparison;
    do {
      this.#needsAnotherPass = false;
      this.#done.clear();
      result = this.compare(...roots);
    } while (this.#needsAnotherPass);
    return result;
  }

  spend(steps: number): boolean {
    this.#steps += steps;
    return this.#steps <= MAX_STEPS;
  }

  compare(before: MergedSchema, after: MergedSchema): Comparison {
    const key = `${before.id} ${after.id}`;
    const known = this.#done.get(key);
    if (known) {
      if (this.#open.has(known)) this.#open.set(known, true);
      return known;
    }
    const result = new Comparison(this, before, after);
    this.#done.set(key, result);
    if (this.#identical.has(before, after)) return result;
    if (!this.spend(1) || this.#open.size > MAX_DEPTH) return result.tooLarge();

    const assumed = this.#assumed.get(key) ?? 0;
    result.effect = assumed;
    this.#open.set(result, false);
    this.#fill(result);
    if (this.#open.get(result) && result.effect !== assumed) {
      this.#assumed.set(key, result.effect);
      this.#needsAnotherPass = true;
    }
    this.#open.delete(result);
    return result;
  }

  #fill(result: Comparison): Comparison {
    const [was, is] = [alternativesOf(result.before), alternativesOf(result.after)];
    if (!was || !is || !this.spend((was.length ** 2 + is.length ** 2) / 8)) return result.tooLarge();
    compareTypeHints(result);
    const dangling = danglingOnlyIn(was, is) ?? danglingOnlyIn(is, was);
    if (dangling === undefined) compareKinds(result, was, is);
    else {
      const reason = `depends on ${code(dangling)}, which has no target`;
      result.undecided("$ref", `${reason}, so Wiretype cannot decide what changed`, {
        tag: "dangling-ref",
      });
    }
    compareAnnotations(result, result.before.parts);
    return result;
  }
}

function danglingOnlyIn(these: Alternative[], others: Alternative[]): string | undefined {
  const known = new Set(others.flatMap(({ merged }) => merged.dangling));
  return these.flatMap(({ merged }) => merged.dangling).find((ref) => !known.has(ref));
}
