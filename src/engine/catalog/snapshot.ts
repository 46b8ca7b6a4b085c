import { isObject, type Json, type JsonObject } from "../json/value.ts";
import type { Catalog, Tool } from "./types.ts";
import { catalogText } from "./write.ts";

/** By code unit, so that no locale changes a committed file. */
const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

function sortedKeys<T extends Json | undefined>(value: T): T {
  if (Array.isArray(value)) return value.map(sortedKeys) as T;
  if (!isObject(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => compare(a, b));
  return Object.fromEntries(entries.map(([key, member]) => [key, sortedKeys(member)])) as T;
}

/** A catalog whole, as a `tools/list` result, in the same text whatever order its tools and keys came in. */
export function snapshotText({ tools, extras, malformed }: Catalog): string {
  const sorted = tools
    .toSorted((a, b) => compare(a.name, b.name))
    .map((tool) => sortedKeys(tool as unknown as JsonObject) as unknown as Tool);
  return catalogText(sorted, sortedKeys(extras), sortedKeys(malformed));
}
