import { isObject, type JsonObject, jsonEqual } from "../json/value.ts";
import type { LocatedTool, SchemaSlot } from "./entry.ts";
import { listedTool } from "./listed.ts";
import type { CatalogReader } from "./load.ts";
import { type Change, patchText } from "./syntax/patch.ts";
import { CatalogError, type Tool } from "./types.ts";

/**
 * Replaces some tools in the catalog's text, and leaves all other text unchanged. `changed` is keyed by index in
 * `Catalog.tools`. `changeResult` may change the members next to `tools` in each page of a `tools/list` result.
 * Throws a CatalogError if the change would affect anything else.
 */
export function replaceTools(
  read: CatalogReader,
  text: string,
  changed: Map<number, Tool>,
  changeResult?: (result: JsonObject) => JsonObject,
): string {
  const { located, results } = read(text);
  const changes = [
    ...located.flatMap((old, index) => changesOf(old, changed.get(index) ?? old.tool)),
    ...results.flatMap((location) => {
      const value = changeResult?.(location.value as JsonObject) ?? location.value;
      return jsonEqual(value, location.value) ? [] : [{ location, value }];
    }),
  ];
  if (changes.length === 0) return text;
  const patched = patchText(text, changes);
  const expected = located.map(({ tool }, index) => changed.get(index) ?? tool);
  if (!readsAs(read, patched, expected)) {
    throw new CatalogError(
      "The change cannot be written into this text without changing something else, as when tools share a YAML anchor.",
    );
  }
  return patched;
}

function changesOf({ tool, entry, input, output }: LocatedTool, next: Tool): Change[] {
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
  return [...changes, { location: entry, value: Object.fromEntries(members) }];
}

function schemaChange(
  slot: SchemaSlot | undefined,
  before: JsonObject | undefined,
  after: JsonObject | undefined,
): Change[] {
  if (!slot || !after || jsonEqual(before, after)) return [];
  const { location, notation } = slot;
  return [
    { location, value: notation?.write(after, isObject(location.value) ? location.value : {}) ?? after },
  ];
}

function readsAs(read: CatalogReader, text: string, expected: Tool[]): boolean {
  const asRead = (schema?: JsonObject, slot?: SchemaSlot): JsonObject | undefined =>
    schema && (slot?.notation?.read(schema) ?? schema);
  try {
    const { located } = read(text);
    return expected.every(({ inputSchema, outputSchema, extras = {} }, index) => {
      const { tool, input, output } = located[index] ?? {};
      return (
        jsonEqual(tool?.inputSchema, asRead(inputSchema, input)) &&
        jsonEqual(tool?.outputSchema, asRead(outputSchema, output)) &&
        jsonEqual(tool?.extras ?? {}, extras)
      );
    });
  } catch (error) {
    if (error instanceof CatalogError) return false;
    throw error;
  }
}
