import type { Path } from "../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject, setOwn } from "../json/value.ts";
import { mapKeys, smallestValue } from "./build.ts";
import type { Shape } from "./shape.ts";
import type { SchemaMap, Slot } from "./slots.ts";

/** A slot, with one way to reach it from the root of a call. */
export interface Place {
  slot: Slot;
  path: Path;
  /** The place that holds this one, and the shape that it must take to do so. */
  holder: { place: Place; shape: Shape } | null;
}

const MAX_PLACES = 20_000;

export function rootPlace(map: SchemaMap): Place {
  return { slot: map.root, path: [], holder: null };
}

export function placeBelow(place: Place, shape: Shape, key: string | number): Place {
  return { slot: shape.child(key), path: [...place.path, key], holder: { place, shape } };
}

/** Every declared slot once, by its shortest route, shallow ones first. */
export function* placesOf(map: SchemaMap): Generator<Place> {
  const queue = [rootPlace(map)];
  const seen = new Set([map.root]);
  for (const place of queue) {
    yield place;
    for (const shape of queue.length < MAX_PLACES ? place.slot.shapes : []) {
      for (const key of childKeys(shape)) {
        const slot = shape.child(key);
        if (slot.sources.length === 0 || seen.has(slot)) continue;
        seen.add(slot);
        queue.push(placeBelow(place, shape, key));
      }
    }
  }
}

function childKeys(shape: Shape): (string | number)[] {
  if (shape.type === "object") return [...shape.keys, ...mapKeys(shape)];
  return shape.type === "array" ? Array.from({ length: shape.tupleLength + 1 }, (_, index) => index) : [];
}

/** The place that a path in a call leads to, or the last one on the way that the schema declares. */
export function placeIn(map: SchemaMap, call: Json, path: Path): Place {
  let place = rootPlace(map);
  let value: Json | undefined = call;
  for (const key of path) {
    const shape = value === undefined ? undefined : place.slot.shapeOf(value);
    if (!shape?.child(key).sources.length) break;
    place = placeBelow(place, shape, key);
    value = valueIn(value, [key]);
  }
  return place;
}

export function valueIn(root: Json | undefined, path: Path): Json | undefined {
  let value = root;
  for (const key of path) {
    if (Array.isArray(value)) value = value[Number(key)];
    else value = isObject(value) ? getOwn(value, String(key)) : undefined;
  }
  return value;
}

export function pointerOf(place: Place): string {
  return place.slot.sources[0]?.pointer ?? "";
}

/** The nearest key, which tells what a value is for. */
export function nameOf(place: Place): string {
  return place.path.findLast((key) => typeof key === "string") ?? "";
}

/** The smallest call that has `value` at a place, or nothing there if it is undefined. */
export function callWith(place: Place, value: Json | undefined): JsonObject | undefined {
  if (!place.holder) return isObject(value) ? value : undefined;
  const { place: outer, shape } = place.holder;
  const frame = smallestValue(outer.slot, nameOf(outer), [shape]);
  const key = place.path.at(-1) as string | number;
  if (Array.isArray(frame) && value !== undefined) {
    return callWith(outer, frame.toSpliced(Math.min(Number(key), shape.tupleLength), 1, value));
  }
  if (!isObject(frame)) return undefined;
  const object = { ...frame };
  if (value === undefined) delete object[key];
  else setOwn(object, String(key), value);
  return callWith(outer, object);
}

/** A value without the keys and items that its slot does not require. */
export function pruned(slot: Slot, value: Json): Json {
  const shape = slot.shapeOf(value);
  if (!shape || shape.choices || shape.dangling) return value;
  if (Array.isArray(value)) {
    const length = Math.max(1, shape.limit("minItems"), shape.tupleLength);
    return value.slice(0, length).map((item, index) => pruned(shape.child(index), item));
  }
  if (!isObject(value)) return value;
  const kept = Object.entries(value).filter(([key]) => shape.required.includes(key));
  return Object.fromEntries(kept.map(([key, member]) => [key, pruned(shape.child(key), member)]));
}
