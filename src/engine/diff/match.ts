import { canonicalJson, type Json } from "../json/value.ts";
import { propertyNames, propertyOf, requiredNames } from "../schema/merge/members.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";

const tags = new WeakMap<MergedSchema, Map<string, Json>>();

/** The properties that have one fixed value, by which a union tells its branches apart. */
export function tagsOf(merged: MergedSchema): Map<string, Json> {
  let found = tags.get(merged);
  if (!found) {
    found = new Map();
    for (const name of propertyNames(merged)) {
      const { values } = propertyOf(merged, name);
      if (values?.length === 1) found.set(name, values[0] as Json);
    }
    tags.set(merged, found);
  }
  return found;
}

function overlap<T>(a: Set<T>, b: Set<T>): number {
  const shared = [...a].filter((item) => b.has(item)).length;
  return a.size + b.size === 0 ? 1 : shared / (a.size + b.size - shared);
}

/** How likely it is that `b` is `a` after an edit. Zero means that they are different branches. */
export function likeness(a: MergedSchema, b: MergedSchema): number {
  let sharedTags = 0;
  for (const [name, value] of tagsOf(a)) {
    const other = tagsOf(b).get(name);
    if (other === undefined) continue;
    if (canonicalJson(other) !== canonicalJson(value)) return 0;
    sharedTags++;
  }
  const names = overlap(propertyNames(a), propertyNames(b));
  return names === 0 ? 0 : 4 * sharedTags + 2 * names + overlap(requiredNames(a), requiredNames(b));
}

/** Pairs items off, best score first and then nearest position. A score of zero never pairs. */
export function pairOff<A, B>(left: A[], right: B[], score: (a: A, b: B) => number): Map<A, B> {
  const candidates = left
    .flatMap((a, i) => right.map((b, j) => ({ a, b, score: score(a, b), distance: Math.abs(i - j) })))
    .filter((candidate) => candidate.score > 0)
    .sort((x, y) => y.score - x.score || x.distance - y.distance);
  const pairs = new Map<A, B>();
  const taken = new Set<B>();
  for (const { a, b } of candidates) {
    if (pairs.has(a) || taken.has(b)) continue;
    pairs.set(a, b);
    taken.add(b);
  }
  return pairs;
}
