import type { Difference } from "../../diff/types.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import type { Atlas } from "../../samples/atlas.ts";
import { Builder } from "../../samples/build.ts";
import { boundaries, branchValues, type Edge, nearMisses } from "../../samples/edges.ts";
import { callWith, nameOf, type Place } from "../../samples/places.ts";

const MAX_CALLS_PER_PLACE = 16;

const MAY_REFUSE: readonly Difference["kind"][] = ["narrowed", "required-added", "undecided"];

export function placeOfDifference(atlas: Atlas, { path, pointer }: Difference): Place {
  return atlas.placeAlong(path, pointer);
}

/** Valid calls aimed at the places where a schema may have become stricter. */
export function callsAtRisk(atlas: Atlas, differences: Difference[]): JsonObject[] {
  const seen = new Set<string>();
  return differences.flatMap((difference) => {
    if (!MAY_REFUSE.includes(difference.kind)) return [];
    const place = placeOfDifference(atlas, difference);
    const key = `${difference.keyword} ${place.slot.key}`;
    if (seen.has(key)) return [];
    seen.add(key);
    const branches = branchValues(place);
    const edges = branches.flatMap(({ shape, value }) => boundaries(place, shape, value));
    const values = [
      ...branches.map(({ value }) => value),
      ...aimedFirst(edges, difference).map(({ value }) => value),
    ].slice(0, MAX_CALLS_PER_PLACE);
    const full = new Builder({ full: true }).value(place.slot, nameOf(place));
    return [...values, full, undefined].map((value) => callWith(place, value)).filter(isObject);
  });
}

/** Invalid calls aimed at a place where a schema has become looser. */
export function callsToRefuse(place: Place, difference: Difference): JsonObject[] {
  const edges = branchValues(place).flatMap(({ shape, value }) => nearMisses(place, shape, value));
  const values = aimedFirst(edges, difference).map(({ value }) => value);
  const tries = difference.kind === "required-removed" ? [undefined, ...values] : values;
  return tries
    .slice(0, MAX_CALLS_PER_PLACE)
    .map((value) => callWith(place, value))
    .filter(isObject);
}

function aimedFirst(edges: Edge[], { keyword }: Difference): Edge[] {
  return edges.toSorted((a, b) => Number(b.keyword === keyword) - Number(a.keyword === keyword));
}
