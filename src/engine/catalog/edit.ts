import { isObject, type JsonObject, jsonEqual } from "../json/value.ts";
import type { SchemaSlot } from "./entry.ts";
import { readPlaced } from "./read.ts";
import { type Change, patchText } from "./syntax/patch.ts";
import { CatalogError, type Tool } from "./types.ts";

/**
 * The catalog's text with the schemas of some tools replaced, in the format that they came in. `changed` is keyed by
 * index in `Catalog.tools`. All else stays as written. Throws a CatalogError where that cannot be done.
 */
export function replaceTools(text: string, changed: Map<number, Tool>): string {
  const { placed } = readPlaced(text);
  const changes = placed.flatMap(({ tool, input, output }, index) => {
    const next = changed.get(index);
    if (!next) return [];
    return [
      ...changeOf(input, tool.inputSchema, next.inputSchema),
      ...changeOf(output, tool.outputSchema, next.outputSchema),
    ];
  });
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

function changeOf(
  slot: SchemaSlot | undefined,
  before: JsonObject | undefined,
  after: JsonObject | undefined,
): Change[] {
  if (!slot || !after || jsonEqual(before, after)) return [];
  const { place, spelling } = slot;
  return [{ place, value: spelling?.write(after, isObject(place.value) ? place.value : {}) ?? after }];
}

function readsAs(text: string, expected: Tool[]): boolean {
  try {
    const { placed } = readPlaced(text);
    return expected.every((tool, index) => {
      const read = placed[index];
      const meant = read?.input.spelling?.read(tool.inputSchema) ?? tool.inputSchema;
      return jsonEqual(read?.tool.inputSchema, meant);
    });
  } catch (error) {
    if (error instanceof CatalogError) return false;
    throw error;
  }
}
