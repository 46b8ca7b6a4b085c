import { formatPath } from "../json/pointer.ts";
import { isObject, jsonEqual, omit } from "../json/value.ts";
import { keywordsWhere } from "../schema/keywords.ts";
import { mapSubschemas, type Schema } from "../schema/walk.ts";
import { code } from "../text.ts";
import { SchemaComparer } from "./comparer.ts";
import { type Change, type Comparison, type Directions, type StringInclusion, WIDENS } from "./comparison.ts";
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
  const root = new SchemaComparer(isSubset).compareRoots(
    withoutAnnotations(before),
    withoutAnnotations(after),
  );
  return listChanges(root, WIDENS).filter(({ effect }) => effect !== 0);
}

const ANNOTATIONS = keywordsWhere(({ role }, name) => role === "annotation" && name !== "format");

/** Removes annotations, so that schemas that differ only in descriptions are equal without a deep comparison. */
function withoutAnnotations(schema: Schema): Schema {
  return isObject(schema) ? mapSubschemas(omit(schema, ...ANNOTATIONS), withoutAnnotations) : schema;
}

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
