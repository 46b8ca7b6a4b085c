import { memoize } from "../cache/memoize.ts";
import { valueAt } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { refsOf } from "../schema/refs.ts";
import { isSchema } from "../schema/walk.ts";
import { counterpartOf } from "./counterpart.ts";

const encoder = new TextEncoder();

/** The size of a schema as compact JSON in UTF-8. */
export const bytesOf = memoize((schema: JsonObject) => {
  const text = JSON.stringify(schema);
  return /[\u0080-\uffff]/.test(text) ? encoder.encode(text).length : text.length;
});

/** Maps a pointer into a stage's rewritten copy of `root` to the closest subschema of `root` itself. */
export function nearestSubschema(root: JsonObject, pointer: string): string {
  return pointer === "" || isSchema(valueAt(root, pointer)) ? pointer : counterpartOf(refsOf(root), pointer);
}

/** The pointer that a subschema had before it, or one of its ancestors, was moved. */
export function originOf(pointer: string, moved: ReadonlyMap<string, string>): string {
  if (moved.size === 0) return pointer;
  for (let outer = pointer; ; outer = outer.slice(0, outer.lastIndexOf("/"))) {
    const origin = moved.get(outer);
    if (origin !== undefined) return origin + pointer.slice(outer.length);
    if (outer === "") return pointer;
  }
}
