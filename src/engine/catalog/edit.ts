import { attempt } from "../errors.ts";
import type { ExactJson } from "../json/digits.ts";
import { isObject, type JsonObject, jsonEqual } from "../json/value.ts";
import { readGemini, writeGemini } from "./gemini.ts";
import type { CatalogReader } from "./load.ts";
import { type LocatedTool, type SchemaSlot, writtenPath } from "./locate.ts";
import { descend } from "./syntax/document.ts";
import { type Change, patchText } from "./syntax/edits.ts";
import { applyEdits, type TextEdit } from "./syntax/lines.ts";
import { CatalogError, type Tool } from "./types.ts";
import { listedTool } from "./write.ts";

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
  if (!attempt(() => readsAs(read(patched).located, expected))) {
    throw new CatalogError(
      "The change cannot be written into this text without changing something else, as when tools share a YAML anchor.",
    );
  }
  return patched;
}

/** Replaces one schema of the tool at `index` in the catalog's text. Throws a CatalogError if it cannot be written. */
export function replaceSchema(
  read: CatalogReader,
  text: string,
  index: number,
  direction: "input" | "output",
  { value, digits }: ExactJson<JsonObject>,
): string {
  const { tool } = read(text).located[index] as LocatedTool;
  const patched = replaceTools(read, text, new Map([[index, { ...tool, [`${direction}Schema`]: value }]]));
  if (!digits) return patched;

  // The value holds large numbers rounded, so their digits are written in a second step.
  const slot = (read(patched).located[index] as LocatedTool)[direction] as SchemaSlot;
  const { document } = slot.location;
  const edits = Object.entries(digits).flatMap(([pointer, literal]): TextEdit[] => {
    const { valueStart: start, end } = descend(document.root, writtenPath(slot, pointer)).member;
    const written = document.text.slice(start, end);
    if (written.includes(literal)) return [];
    if (!document.parent && Number(written) === Number(literal)) return [{ start, end, text: literal }];
    throw new CatalogError(`The number \`${literal}\` cannot be written into this text with all its digits.`);
  });
  return applyEdits(patched, edits);
}

function changesOf({ tool, entry, ...slots }: LocatedTool, next: Tool): Change[] {
  if (next === tool) return [];
  const changes = (["input", "output"] as const).flatMap((direction): Change[] => {
    const [slot, after] = [slots[direction], next[`${direction}Schema`]];
    if (!slot || !after || jsonEqual(tool[`${direction}Schema`], after)) return [];
    const { location, isGemini } = slot;
    const before = isObject(location.value) ? location.value : {};
    return [{ location, value: isGemini ? writeGemini(after, before) : after }];
  });
  if (jsonEqual(tool.extras ?? {}, next.extras ?? {})) return changes;
  // The schemas have their own changes, so here they stay as written.
  const written = entry.value as JsonObject;
  const members = Object.entries(listedTool(next)).map(([key, value]) => [
    key,
    key === "inputSchema" || (key === "outputSchema" && next.outputSchema) ? written[key] : value,
  ]);
  return [...changes, { location: entry, value: Object.fromEntries(members) }];
}

function readsAs(located: LocatedTool[], expected: Tool[]): boolean {
  const asRead = (schema?: JsonObject, slot?: SchemaSlot): JsonObject | undefined =>
    schema && slot?.isGemini ? readGemini(schema) : schema;
  return expected.every(({ inputSchema, outputSchema, extras = {} }, index) => {
    const { tool, input, output } = located[index] ?? {};
    return (
      jsonEqual(tool?.inputSchema, asRead(inputSchema, input)) &&
      jsonEqual(tool?.outputSchema, asRead(outputSchema, output)) &&
      jsonEqual(tool?.extras ?? {}, extras)
    );
  });
}
