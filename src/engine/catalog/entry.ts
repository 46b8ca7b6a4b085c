import { type Digits, largeNumbers } from "../json/digits.ts";
import { joinPointer } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonTypeOf, omit } from "../json/value.ts";
import { describeType } from "../schema/types.ts";
import type { SchemaSpelling, ToolFormat } from "./formats/types.ts";
import { below, type Place, positionOf } from "./syntax/document.ts";
import { unquoted } from "./syntax/embedded.ts";
import { CatalogError, type CatalogProblem, type Tool } from "./types.ts";

/** Where a schema is written, or would be. */
export interface SchemaSlot {
  /** Its value is not an object when the tool has no such schema. */
  place: Place;
  spelling?: SchemaSpelling;
}

/** A tool, and the way back to its text. */
export interface PlacedTool {
  tool: Tool;
  /** The object that holds its members. */
  entry: Place;
  input: SchemaSlot;
  output?: SchemaSlot;
}

/** Reads one tool. A malformed one adds an error to `problems` and gives undefined. */
export function readEntry(
  entry: Place,
  format: ToolFormat,
  problems: CatalogProblem[],
): PlacedTool | undefined {
  const place = format.wrapperKey ? member(entry, format.wrapperKey) : entry;
  const { value } = place;
  const name = isObject(value) ? value[format.nameKey] : undefined;
  const report = (
    severity: CatalogProblem["severity"],
    rule: string,
    message: string,
    at: Place,
  ): undefined => {
    problems.push({
      severity,
      rule,
      message,
      ...(typeof name === "string" && { tool: name }),
      position: positionOf(at),
    });
  };
  const malformed = (fault: string, at = place): undefined => {
    const subject =
      typeof name === "string" && name !== "" ? `The tool \`${name}\`` : "An entry of the tool list";
    return report("error", "catalog/malformed-tool", `${subject} was left out: ${fault}.`, at);
  };
  if (!isObject(value)) return malformed(`it is ${kindOf(value)}, not an object`);
  if (name == null) return malformed(`it has no \`${format.nameKey}\``);
  if (typeof name !== "string")
    return malformed(`its \`${format.nameKey}\` is ${kindOf(name)}, not a string`);

  const slotFor = (keys: readonly string[]): SchemaSlot | undefined => {
    const key = keys.find((candidate) => value[candidate] != null) ?? keys.at(-1);
    if (key === undefined) return undefined;
    const written = member(place, key);
    const inner = unquotedIfValid(written);
    if (inner !== written && isObject(inner.value)) {
      const message = `The \`${key}\` of \`${name}\` is JSON inside a string, which was read here but which a client rejects.`;
      report("warning", "catalog/schema-as-text", message, written);
    }
    const spelling = format.spelling?.keys.includes(key) ? format.spelling : undefined;
    return { place: isObject(inner.value) ? inner : written, spelling };
  };
  const input = slotFor(format.inputKeys) as SchemaSlot;
  const output = slotFor(format.outputKeys);
  const written = input.place.value;
  if (!isObject(written) && !(written === null && format.schemaIsOptional)) {
    const key = input.place.path.at(-1);
    return malformed(
      written === null ? `it has no \`${key}\`` : `its \`${key}\` is ${kindOf(written)}, not an object`,
      input.place,
    );
  }

  const { description } = value;
  const outputSchema = output && schemaIn(output);
  const tool: Tool = {
    name,
    ...(typeof description === "string" && { description }),
    inputSchema: schemaIn(input) ?? { type: "object", properties: {} },
    ...(outputSchema && { outputSchema }),
  };
  const extras = format.keepsExtras ? omit(value, ...Object.keys(tool)) : {};
  if (Object.keys(extras).length > 0) tool.extras = extras;
  const writtenFor = format.writtenFor?.(value);
  if (writtenFor) tool.writtenFor = writtenFor;
  return placeTool({ tool, entry: place, input, output });
}

/** Gives the tool the digits of its schemas. */
export function placeTool(placed: PlacedTool): PlacedTool {
  const { tool, input, output } = placed;
  const digits = { ...digitsOf(input, "/inputSchema"), ...(output && digitsOf(output, "/outputSchema")) };
  if (Object.keys(digits).length > 0) tool.digits = digits;
  return placed;
}

function digitsOf(slot: SchemaSlot, prefix: string): Digits {
  const { document, path, value } = slot.place;
  const digits: Digits = {};
  if (!document.digits || !isObject(value)) return digits;
  for (const { path: inner } of largeNumbers(schemaIn(slot) ?? value)) {
    const written = slot.spelling?.pathIn(value, inner.map(String)) ?? inner;
    const literal = document.digits[joinPointer("", ...path, ...written)];
    if (literal) digits[joinPointer(prefix, ...inner)] = literal;
  }
  return digits;
}

function member(place: Place, key: string): Place {
  return below(place, key, (isObject(place.value) ? place.value[key] : undefined) ?? null);
}

function kindOf(value: Json): string {
  return describeType(typeof value === "number" ? "number" : jsonTypeOf(value));
}

/** Broken JSON in a string costs its own tool, not the catalog. */
function unquotedIfValid(place: Place): Place {
  try {
    return unquoted(place);
  } catch (error) {
    if (error instanceof CatalogError) return place;
    throw error;
  }
}

function schemaIn({ place: { value }, spelling }: SchemaSlot): JsonObject | undefined {
  return isObject(value) ? (spelling?.read(value) ?? value) : undefined;
}
