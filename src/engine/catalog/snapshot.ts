import { isObject, type Json, type JsonObject } from "../json/value.ts";
import { type Catalog, CatalogError, type Tool } from "./types.ts";
import { catalogText } from "./write.ts";

/** Defaults that look generated anew for each listing: a UUID, or a timestamp that is not a round time. */
const GENERATED = [
  /^[\da-f]{8}-[\da-f]{4}-[47][\da-f]{3}-[\da-f]{4}-[\da-f]{12}$/,
  /^\d{4}-\d\d-\d\dT\d\d:\d\d:(?!00\.0+\D|59\.9+\D)\d\d\.\d+/,
  /^[12]\d{12}(?<!0000)$/,
];

export function isGenerated(value: Json | undefined): boolean {
  return typeof value !== "object" && GENERATED.some((form) => form.test(String(value)));
}

/** Compares by code unit, so that a snapshot is the same in every locale. */
const compare = (a: string, b: string): number => Number(a > b) - Number(a < b);

function sortedKeys<T extends Json | undefined>(value: T): T {
  if (Array.isArray(value)) return value.map(sortedKeys) as T;
  if (!isObject(value)) return value;
  const entries = Object.entries(value).sort(([a], [b]) => compare(a, b));
  return Object.fromEntries(entries.map(([key, member]) => [key, sortedKeys(member)])) as T;
}

/**
 * A catalog as a `tools/list` result, with its tools and keys sorted. Throws if tools are missing from it, because
 * the snapshot would look complete.
 */
export function snapshotText({ tools, extras, malformed, problems }: Catalog): string {
  // Only an MCP list keeps its malformed entries.
  const losses = [
    "catalog/missing-page",
    "catalog/repeated-list",
    "recorded/unknown-server",
    ...(malformed ? [] : ["catalog/malformed-tool"]),
  ];
  const loss = problems.find(({ rule }) => losses.includes(rule));
  if (loss) throw new CatalogError(`A snapshot would be incomplete. ${loss.message}`, loss.position);
  const sorted = tools
    .toSorted((a, b) => compare(a.name, b.name))
    .map((tool) => sortedKeys(tool as unknown as JsonObject) as unknown as Tool);
  return catalogText(sorted, sortedKeys(extras), sortedKeys(malformed));
}
