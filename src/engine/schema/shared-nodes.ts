/**
 * Real catalogs repeat the same subschemas thousands of times. Equal text gives the same node of the normal form,
 * and later steps cache their work by node, so the size of this cache limits theirs too.
 */

import { Lru } from "../cache/lru.ts";
import { getOrCreate } from "../cache/memoize.ts";
import { attempt } from "../errors.ts";
import type { JsonObject } from "../json/value.ts";
import type { Schema } from "./walk.ts";

const CAPACITY = 2000;
const MAX_LENGTH = 16_000;

export interface SharedEntry {
  length: number;
  /** The normal form of this text. Set when the text is first read. */
  node?: JsonObject;
}

const caches = new Map<string, Lru<string, SharedEntry>>();

/** The cache entry of a subschema, unless it is too long. `variant` is the rest of the key, such as the dialect. */
export function sharedEntry(source: JsonObject, variant: string): SharedEntry | undefined {
  const text = textOf(source);
  if (text === undefined || text.length > MAX_LENGTH) return undefined;
  const cache = getOrCreate(caches, variant, () => new Lru<string, SharedEntry>(CAPACITY));
  return cache.getOrCreate(text, () => ({ length: text.length }));
}

/** A schema's JSON text. Undefined if it is circular or far too deep, which `reader.ts` then reports. */
export function textOf(schema: Schema): string | undefined {
  return attempt(() => JSON.stringify(schema));
}
