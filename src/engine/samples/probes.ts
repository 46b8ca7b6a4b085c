import { canonicalJson, getOwn, isObject, type Json, type JsonObject } from "../json/value.ts";
import { Builder, smallestValue } from "./build.ts";
import { boundaries, branchValues, type Edge, EXTRA_KEY, nearMisses } from "./edges.ts";
import { callWith, nameOf, type Place, placeBelow, rootPlace } from "./places.ts";
import type { Shape } from "./shape.ts";
import type { SchemaMap } from "./slots.ts";

const MAX_ROUNDS = 8;
const MAX_SINGLES = 200;
const MAX_CALLS_PER_PLACE = 16;

/**
 * A few large calls that between them use nearly all of a schema, so that a healthy tool costs few runs.
 * Every branch of every top-level property is in one of them.
 */
export function broadCalls(map: SchemaMap): JsonObject[] {
  const built: (Json | undefined)[] = [smallestValue(map.root, "")];
  const covered = new Set<Shape>();
  for (let round = 0; round < MAX_ROUNDS; round++) {
    const builder = new Builder({ full: true, lenient: true, covered });
    built.push(builder.value(map.root, ""));
    if (builder.leftOver === 0) break;
  }
  const calls = built.filter(isObject);
  return [...calls, ...uncoveredBranches(map, calls)];
}

function uncoveredBranches(map: SchemaMap, calls: JsonObject[]): JsonObject[] {
  const singles: JsonObject[] = [];
  for (const root of map.root.shapes) {
    for (const key of root.keys) {
      const place = placeBelow(rootPlace(map), root, key);
      const values = [...calls, ...singles]
        .map((call) => getOwn(call, key))
        .filter((value) => value !== undefined);
      const covered = values.map((value) => place.slot.shapeOf(value));
      for (const shape of place.slot.shapes) {
        if (covered.includes(shape) || singles.length >= MAX_SINGLES) continue;
        const value = smallestValue(place.slot, key, [shape]);
        if (value === undefined || values.some((known) => canonicalJson(known) === canonicalJson(value)))
          continue;
        values.push(value);
        const call = callWith(place, value);
        if (call) singles.push(call);
      }
    }
  }
  return singles;
}

/** A full call with an undeclared key in every object that allows one. */
export function callsWithExtraKeys(map: SchemaMap): JsonObject[] {
  return [new Builder({ full: true, extraKey: EXTRA_KEY }).value(map.root, "")].filter(isObject);
}

/** Small calls, meant to be valid, that try one place: each branch, its limits, all its keys, and leaving it out. */
export function callsAt(place: Place, keyword: string | null = null): JsonObject[] {
  const branches = branchValues(place);
  const edges = branches.flatMap(({ shape, value }) => boundaries(place, shape, value));
  const values = [...branches, ...keywordFirst(edges, keyword)]
    .slice(0, MAX_CALLS_PER_PLACE)
    .map(({ value }) => value);
  const full = new Builder({ full: true }).value(place.slot, nameOf(place));
  return [...values, full, undefined].map((value) => callWith(place, value)).filter(isObject);
}

/** Small calls, meant to be invalid at one place. */
export function nearMissesAt(place: Place, keyword: string | null): JsonObject[] {
  const edges = branchValues(place).flatMap(({ shape, value }) => nearMisses(place, shape, value));
  return keywordFirst(edges, keyword)
    .slice(0, MAX_CALLS_PER_PLACE)
    .map(({ value }) => callWith(place, value))
    .filter(isObject);
}

function keywordFirst(edges: Edge[], keyword: string | null): Edge[] {
  return edges.toSorted((a, b) => Number(b.keyword === keyword) - Number(a.keyword === keyword));
}
