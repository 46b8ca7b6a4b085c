import { formatPath } from "../json/pointer.ts";
import { jsonEqual } from "../json/value.ts";
import type { Schema } from "../schema/walk.ts";
import { code } from "../text.ts";
import { SchemaComparer } from "./comparer.ts";
import type { Comparison, Directions } from "./comparison.ts";
import type { Difference } from "./types.ts";

const MAX_PLACE_LENGTH = 59;

/**
 * How two schemas differ in what they accept and in what they tell a client. None means that they accept the same values.
 * A change in a shared definition is listed once, at the first place that uses it.
 */
export function diffSchemas(before: Schema, after: Schema): Difference[] {
  if (jsonEqual(before, after)) return [];
  const differences = new Map<string, Difference>();
  const visited = new Map<Comparison, Directions>();
  const waiting: { comparison: Comparison; path: Difference["path"]; muted: Directions }[] = [
    { comparison: new SchemaComparer(before, after).compareRoots(), path: [], muted: 0 },
  ];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const { comparison, path, muted } = next;
    const mutedBefore = visited.get(comparison);
    if (mutedBefore !== undefined && (mutedBefore & ~muted) === 0) continue;
    visited.set(comparison, muted & (mutedBefore ?? muted));

    for (const { kind, effect, pointer, afterPointer, keyword, branches, predicate } of comparison.changes) {
      if (effect !== 0 && (effect & ~muted) === 0) continue;
      const message = `${subjectOf(path)} ${predicate}.`;
      // The same doubt about each branch of a union is said once.
      const key = JSON.stringify(kind === "undecided" ? [path, message] : [pointer, afterPointer, message]);
      if (differences.has(key)) continue;
      const difference = { kind, pointer, afterPointer, path, keyword, message };
      differences.set(key, branches?.length ? { ...difference, branches } : difference);
    }
    for (const link of comparison.links.toReversed()) {
      if (link.comparison.changes.length + link.comparison.links.length === 0) continue;
      const below = link.step === undefined ? path : [...path, link.step];
      waiting.push({ comparison: link.comparison, path: below, muted: muted | link.muted });
    }
  }
  return [...differences.values()];
}

function subjectOf(path: Difference["path"]): string {
  if (path.length === 0) return "The top level";
  const place = formatPath(path);
  // The end of a long path says more than its start.
  return code(place.length > MAX_PLACE_LENGTH ? `…${place.slice(-MAX_PLACE_LENGTH)}` : place);
}
