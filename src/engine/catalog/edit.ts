import { isObject, type JsonObject, jsonEqual } from "../json/value.ts";
import type { PlacedTool, SchemaSlot } from "./entry.ts";
import { listedTool } from "./listed.ts";
import { readPlaced } from "./read.ts";
import { type Change, patchText } from "./syntax/patch.ts";
import { CatalogError, type Tool } from "./types.ts";

/**
 * The catalog's text with some tools replaced, in the format that they came in. `changed` is keyed by index in
 * `Catalog.tools`, and `changeResult` gives the new form of each page of a `tools/list` result, but for its `tools`.
 * All else stays as written. Throws a CatalogError where that cannot be done.
 */
export function replaceTools(
  text: string,
  changed: Map<number, Tool>,
  changeResult?: (result: JsonObject) => JsonObject,
): string {
  const { placed, results } = readPlaced(text);
  const changes = [
    ...placed.flatMap((old, index) => changesOf(old, changed.get(index) ?? old.tool)),
    ...results.flatMap((place) => {
      const value = changeResult?.(place.value as JsonObject) ?? place.value;
      return jsonEqual(value, place.value) ? [] : [{ place, value }];
    }),
  ];
  if (changes.length === 0) return text;
  const patched = patchText(text, changes);
  const expected = placed.map(({ tool }, index) => changed.get(index) ?? tool);
  if (!readsAs(patched, expected)) {
    throw new CatalogError(
      "The change cannot be written into this text without changing something else, as when tools share a YAML anchor.",
    );
  }
  return patched;
}

function changesOf({ tool, entry, input, output }: PlacedTool, next: Tool): Change[] {
  if (next === tool) return [];
  const changes = [
    ...schemaChange(input, tool.inputSchema, next.inputSchema),
    ...schemaChange(output, tool.outputSchema, next.outputSchema),
  ];
  if (jsonEqual(tool.extras ?? {}, next.extras ?? {})) return changes;
  // The schemas have their own changes, so here they stay as written.
  const written = entry.value as JsonObject;
  const members = Object.entries(listedTool(next)).map(([key, value]) => [
    key,
    key === "inputSchema" || (key === "outputSchema" && next.outputSchema) ? written[key] : value,
  ]);
  return [...changes, { place: entry, value: Object.fromEntries(members) }];
}

function schemaChange(
  slot: SchemaSlot | undefined,
  before: JsonObject | undefined,
  after: JsonObject | undefined,
): Change[] {
  if (!slot || !after || jsonEqual(before, after)) return [];
  const { place, spelling } = slot;
  return [{ place, value: spelling?.write(after, isObject(place.value) ? place.value : {}) ?? after }];
}

function readsAs(text: string, expected: Tool[]): boolean {
  const isMeant = (
    slot: SchemaSlot | undefined,
    read: JsonObject | undefined,
    schema?: JsonObject,
  ): boolean => jsonEqual(read, schema && (slot?.spelling?.read(schema) ?? schema));
  try {
    const { placed } = readPlaced(text);
    return expected.every(({ inputSchema, outputSchema, extras = {} }, index) => {
      const { tool, input, output } = placed[index] ?? {};
      return (
        isMeant(input, tool?.inputSchema, inputSchema) &&
        isMeant(output, tool?.outputSchema, outputSchema) &&
        jsonEqual(tool?.extras ?? {}, extras)
      );
    });
  } catch (error) {
    if (error instanceof CatalogError) return false;
    throw error;
  }
}
