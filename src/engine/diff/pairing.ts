import { memoize } from "../cache/memoize.ts";
import { canonicalJson, type Json } from "../json/value.ts";
import { propertyNames, propertyOf, requiredNames } from "../schema/merge/members.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";

/** The discriminators: the properties with one fixed value, which identify a branch of a union. */
export const discriminatorsOf = memoize((merged: MergedSchema): Map<string, Json> => {
  const found = new Map<string, Json>();
  for (const name of propertyNames(merged)) {
    const { values } = propertyOf(merged, name);
    if (values?.length === 1) found.set(name, values[0] as Json);
  }
  return found;
});

function overlap<T>(a: Set<T>, b: Set<T>): number {
  const shared = [...a].filter((item) => b.has(item)).length;
  return a.size + b.size === 0 ? 1 : shared / (a.size + b.size - shared);
}

/** A score for how likely `b` is an edited `a`. Zero means that they are different branches. */
export function similarity(a: MergedSchema, b: MergedSchema): number {
  let sharedDiscriminators = 0;
  for (const [name, value] of discriminatorsOf(a)) {
    const other = discriminatorsOf(b).get(name);
    if (other === undefined) continue;
    if (canonicalJson(other) !== canonicalJson(value)) return 0;
    sharedDiscriminators++;
  }
  const names = overlap(propertyNames(a), propertyNames(b));
  return names === 0 ? 0 : 4 * sharedDiscriminators + 2 * names + overlap(requiredNames(a), requiredNames(b));
}

/** Pairs items greedily, by best score and then by nearest index. Items with a score of zero are never paired. */
export function pairByScore<A, B>(left: A[], right: B[], score: (a: A, b: B) => number): Map<A, B> {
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
