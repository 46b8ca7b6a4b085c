import type { Difference } from "../../diff/types.ts";
import { isObject, type JsonObject } from "../../json/value.ts";
import { Atlas } from "../../samples/atlas.ts";
import { branchValues, nearMisses } from "../../samples/edges.ts";
import { callWith, type Place } from "../../samples/places.ts";
import { callsAt } from "../../samples/probes.ts";

const MAY_REFUSE: readonly Difference["kind"][] = ["narrowed", "required-added", "undecided"];
const MAX_GAP_CALLS = 6;

/** Calls for the schema of `atlas`, aimed at the places where `differences` say that `after` may be stricter. */
export function callsAtRisk(atlas: Atlas, after: JsonObject, differences: Difference[]): JsonObject[] {
  const stricter = new Atlas(after);
  const seen = new Set<string>();
  return differences.flatMap(({ kind, path, pointer, afterPointer, keyword }) => {
    if (!MAY_REFUSE.includes(kind)) return [];
    const place = atlas.placeAlong(path, pointer);
    const key = `${keyword} ${place.slot.key}`;
    if (seen.has(key)) return [];
    seen.add(key);
    return [...callsAt(place, keyword), ...callsInGap(place, stricter.placeAlong(path, afterPointer))];
  });
}

/** Values just outside the new limits, and choices that are gone, where the old place may still take them. */
function callsInGap(before: Place, after: Place): JsonObject[] {
  // A `format` or a missing definition says more than the validator checks, so a value that passes may not be meant.
  if (before.slot.shapes.some((shape) => shape.dangling || shape.all("format").length > 0)) return [];
  const gone = before.slot.shapes
    .flatMap(({ choices }) => choices ?? [])
    .filter((choice) => !after.slot.mayAccept(choice));
  const outside = branchValues(after).flatMap(({ shape, value }) => nearMisses(after, shape, value));
  return [...gone, ...outside.map(({ value }) => value)]
    .filter((value) => before.slot.mayAccept(value))
    .slice(0, MAX_GAP_CALLS)
    .map((value) => callWith(before, value))
    .filter(isObject);
}
