import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../json/value.ts";
import type { MergedSchema } from "../schema/merge/merger.ts";
import { callWith, smallestValue, ValueBuilder } from "./build.ts";
import { boundaries, branchMisses, branchValues, type Edge, EXTRA_KEY } from "./edges.ts";
import { variantFor } from "./fit.ts";
import { nameOf, positionBelow, rootPosition, type ValuePosition } from "./positions.ts";
import { type Variant, variantsOf } from "./variant.ts";

/** Limits the search for an example call. A finding that gets none is still reported. */
const MAX_CALLS_PER_POSITION = 16;

/**
 * A few large calls that between them use nearly all of a schema, so that a healthy tool costs few runs.
 * Every branch for which a value can be built is in one of them.
 */
export function broadCalls(root: MergedSchema): JsonObject[] {
  const built: (Json | undefined)[] = [smallestValue(root, "")];
  const covered = new Set<Variant>();
  // Repeat until every variant is covered, or a round covers no new one.
  for (let before = -1; covered.size > before; ) {
    before = covered.size;
    const builder = new ValueBuilder({ full: true, lenient: true, covered });
    built.push(builder.value(root, ""));
    if (builder.leftOver === 0) break;
  }
  const calls = built.filter(isObject);
  return [...calls, ...uncoveredBranches(root, calls)];
}

function uncoveredBranches(root: MergedSchema, calls: JsonObject[]): JsonObject[] {
  const singles: JsonObject[] = [];
  for (const top of variantsOf(root)) {
    for (const key of top.keys) {
      const position = positionBelow(rootPosition(root), top, key);
      const values = [...calls, ...singles]
        .map((call) => getOwn(call, key))
        .filter((value) => value !== undefined);
      const covered = values.map((value) => variantFor(position.merged, value));
      for (const variant of variantsOf(position.merged)) {
        if (covered.includes(variant)) continue;
        const value = smallestValue(position.merged, key, [variant]);
        if (value === undefined || values.some((known) => jsonEqual(known, value))) continue;
        values.push(value);
        const call = callWith(position, value);
        if (call) singles.push(call);
      }
    }
  }
  return singles;
}

/** A call with an undeclared key in every object that allows one, to see whether the server strips it. */
export function callsWithExtraKeys(root: MergedSchema): JsonObject[] {
  return [new ValueBuilder({ full: true, extraKey: EXTRA_KEY }).value(root, "")].filter(isObject);
}

/** Small calls, meant to be valid, that vary one argument: each branch, its limits, all its keys, and absent. */
export function callsAt(position: ValuePosition, keyword: string | null = null): JsonObject[] {
  const branches = branchValues(position);
  const edges = branches.flatMap(({ variant, value }) => boundaries(position, variant, value));
  const values = [...branches, ...keywordFirst(edges, keyword)]
    .slice(0, Math.max(branches.length, MAX_CALLS_PER_POSITION))
    .map(({ value }) => value);
  const full = new ValueBuilder({ full: true }).value(position.merged, nameOf(position));
  return [...values, full, undefined].map((value) => callWith(position, value)).filter(isObject);
}

/** Small calls, meant to be invalid at one argument. Those that violate `keyword` come first. */
export function nearMissesAt(position: ValuePosition, keyword: string | null): JsonObject[] {
  return keywordFirst(branchMisses(position), keyword)
    .slice(0, MAX_CALLS_PER_POSITION)
    .map(({ value }) => callWith(position, value))
    .filter(isObject);
}

function keywordFirst(edges: Edge[], keyword: string | null): Edge[] {
  return edges.toSorted((a, b) => Number(b.keyword === keyword) - Number(a.keyword === keyword));
}
