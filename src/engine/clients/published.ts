import { valueAt } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { refsOf } from "../schema/refs.ts";
import { isSchema } from "../schema/walk.ts";
import { counterpartOf } from "./counterpart.ts";

/** Remembers a function of a schema for as long as that schema lives, so that clients share the work. */
export function perSchema<T>(compute: (schema: JsonObject) => T): (schema: JsonObject) => T {
  const known = new WeakMap<JsonObject, T>();
  return (schema) => {
    if (!known.has(schema)) known.set(schema, compute(schema));
    return known.get(schema) as T;
  };
}

const encoder = new TextEncoder();

/** The size of a schema as compact JSON in UTF-8. */
export const bytesOf = perSchema((schema) => {
  const text = JSON.stringify(schema);
  return /[\u0080-\uffff]/.test(text) ? encoder.encode(text).length : text.length;
});

/** The subschema of `root` for a pointer into what a stage made of it, with nodes moved or added. */
export function nearestSubschema(root: JsonObject, pointer: string): string {
  return isSchema(valueAt(root, pointer)) ? pointer : counterpartOf(refsOf(root), pointer);
}

/** Where a subschema stood before it, or the nearest subschema around it, was moved. */
export function originOf(pointer: string, moved: ReadonlyMap<string, string>): string {
  if (moved.size === 0) return pointer;
  for (let outer = pointer; ; outer = outer.slice(0, outer.lastIndexOf("/"))) {
    const origin = moved.get(outer);
    if (origin !== undefined) return origin + pointer.slice(outer.length);
    if (outer === "") return pointer;
  }
}
