import { type Path, valueIn } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, omit } from "../json/value.ts";

/** Offers each key and item of the `current` value to `remove`, outer ones first. It goes into those that stay. */
export async function tryRemovals(
  current: () => Json,
  remove: (path: Path) => Promise<boolean>,
): Promise<void> {
  const queue: Path[] = [[]];
  for (const path of queue) {
    const value = valueIn(current(), path);
    // Last items come first, so that removing one does not move the next.
    const keys = Array.isArray(value)
      ? [...value.keys()].reverse()
      : Object.keys(isObject(value) ? value : {});
    for (const key of keys) if (!(await remove([...path, key]))) queue.push([...path, key]);
  }
}

/** A copy of a value with the key or item at a path taken out. */
export function without(value: Json, [key, ...rest]: Path): Json {
  const child = valueIn(value, [key as string | number]);
  if (child === undefined) return value;
  if (Array.isArray(value)) {
    return rest.length > 0 ? value.with(Number(key), without(child, rest)) : value.toSpliced(Number(key), 1);
  }
  const object = value as JsonObject;
  return rest.length > 0 ? { ...object, [String(key)]: without(child, rest) } : omit(object, String(key));
}
