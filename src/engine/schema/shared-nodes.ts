/**
 * Real catalogs repeat the same subschemas thousands of times. Equal text gives the same node of the normal form,
 * and the later stages remember their work by node, so this one cache bounds them all.
 */
import { Lru } from "../cache/lru.ts";
import type { JsonObject } from "../json/value.ts";
import type { Schema } from "./walk.ts";

const CAPACITY = 2000;
const MAX_LENGTH = 16_000;

export interface SharedEntry {
  length: number;
  /** Set by the first reader of this text. */
  node?: JsonObject;
}

const caches = new Map<string, Lru<string, SharedEntry>>();

/** Undefined for a subschema that is too long to keep. `manner` names all else that the node depends on, such as the dialect. */
export function sharedEntry(source: JsonObject, manner: string): SharedEntry | undefined {
  const text = textOf(source);
  if (text === undefined || text.length > MAX_LENGTH) return undefined;
  const cache = caches.get(manner) ?? new Lru<string, SharedEntry>(CAPACITY);
  caches.set(manner, cache);
  return cache.getOrCreate(text, () => ({ length: text.length }));
}

/** Undefined for a schema that is circular or far too deep. The reader's depth limit will name the place. */
export function textOf(schema: Schema): string | undefined {
  try {
    return JSON.stringify(schema);
  } catch {
    return undefined;
  }
}
