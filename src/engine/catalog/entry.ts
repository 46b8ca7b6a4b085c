import { type Digits, largeNumbers } from "../json/digits.ts";
import { joinPointer } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonTypeOf, omit } from "../json/value.ts";
import { object, tool } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { declaredTypes, describeType } from "../schema/types.ts";
import { COMBINATORS } from "../schema/walk.ts";
import type { SchemaNotation, ToolFormat } from "./formats/types.ts";
import { childValue, type LocatedValue, positionOf } from "./syntax/document.ts";
import { parseEmbedded } from "./syntax/json-documents.ts";
import { CatalogError, type CatalogProblem, type Tool } from "./types.ts";

/** The location of a tool's input or output schema, even if it is absent. */
export interface SchemaSlot {
  /** Its value is not an object when the tool has no such schema. */
  location: LocatedValue;
  notation?: SchemaNotation;
}

/** A tool with its locations in the text. */
export interface LocatedTool {
  tool: Tool;
  /** The object that holds its members. */
  entry: LocatedValue;
  input: SchemaSlot;
  output?: SchemaSlot;
}

const malformedTool = defineRule({
  id: "catalog/malformed-tool",
  cause: "malformed-tool",
  harm: "server-lost",
  title: "A tool is malformed and was left out",
  advice: "Give the tool a name and an input schema that is an object.",
  examples: { flags: tool({ inputSchema: [] }), passes: tool() },
});

const schemaAsText = defineRule({
  id: "catalog/schema-as-text",
  cause: "malformed-tool",
  harm: "none",
  severity: "warning",
  title: "A schema is stored as JSON text",
  advice: "List the schema as an object: clients do not parse it.",
  examples: { flags: tool({ inputSchema: JSON.stringify(object()) }), passes: tool() },
});

/** Reads one tool. A malformed one adds an error to `problems` and gives undefined. */
export function readEntry(
  entry: LocatedValue,
  format: ToolFormat,
  problems: CatalogProblem[],
): LocatedTool | undefined {
  const location = format.wrapperKey ? member(entry, format.wrapperKey) : entry;
  const { value } = location;
  const name = isObject(value) ? value[format.nameKey] : undefined;
  const toolName = typeof name === "string" && { tool: name };
  const malformed = (reason: string, at = location): undefined => {
    const subject =
      typeof name === "string" && name !== "" ? `The tool \`${name}\`` : "An entry of the tool list";
    const message = `${subject} was left out: ${reason}.`;
    problems.push({
      severity: "error",
      rule: malformedTool.id,
      message,
      ...toolName,
      position: positionOf(at),
    });
  };
  if (!isObject(value)) return malformed(`it is ${kindOf(value)}, not an object`);
  if (name == null) return malformed(`it has no \`${format.nameKey}\``);
  if (typeof name !== "string")
    return malformed(`its \`${format.nameKey}\` is ${kindOf(name)}, not a string`);

  const slotFor = (keys: readonly string[]): SchemaSlot | undefined => {
    const key = keys.find((candidate) => value[candidate] != null) ?? keys.at(-1);
    if (key === undefined) return undefined;
    const written = format.schemaKey
      ? member(member(location, key), format.schemaKey)
      : member(location, key);
    const inner = parseEmbeddedIfValid(written);
    if (inner !== written && isObject(inner.value)) {
      const message = `The \`${key}\` of \`${name}\` is JSON inside a string, which was read here but which a client rejects.`;
      const position = positionOf(written);
      problems.push({ severity: "warning", rule: schemaAsText.id, message, ...toolName, position });
    }
    const notation = format.notation?.keys.includes(key) ? format.notation : undefined;
    return { location: isObject(inner.value) ? inner : written, notation };
  };
  const input = slotFor(format.inputKeys) as SchemaSlot;
  const output = slotFor(format.outputKeys);
  const written = input.location.value;
  if (!isObject(written) && !(written === null && format.schemaIsOptional)) {
    const key = input.location.path.slice(location.path.length).join(".");
    return malformed(
      written === null ? `it has no \`${key}\`` : `its \`${key}\` is ${kindOf(written)}, not an object`,
      input.location,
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
  return withDigits({ tool, entry: location, input, output });
}

/** Records the exact digits of the large numbers in the tool's schemas. */
function withDigits(located: LocatedTool): LocatedTool {
  const { tool, input, output } = located;
  const digits = { ...digitsOf(input, "/inputSchema"), ...(output && digitsOf(output, "/outputSchema")) };
  if (Object.keys(digits).length > 0) tool.digits = digits;
  return located;
}

function digitsOf(slot: SchemaSlot, prefix: string): Digits {
  const { document, path, value } = slot.location;
  const digits: Digits = {};
  if (!document.digits || !isObject(value)) return digits;
  for (const { path: inner } of largeNumbers(schemaIn(slot) ?? value)) {
    const written = slot.notation?.pathIn(value, inner.map(String)) ?? inner;
    const literal = document.digits[joinPointer("", ...path, ...written)];
    if (literal) digits[joinPointer(prefix, ...inner)] = literal;
  }
  return digits;
}

function member(location: LocatedValue, key: string): LocatedValue {
  return childValue(location, key, (isObject(location.value) ? location.value[key] : undefined) ?? null);
}

function kindOf(value: Json): string {
  return describeType(typeof value === "number" ? "number" : jsonTypeOf(value));
}

/** Invalid JSON in a string makes only this tool malformed, not the whole catalog. */
function parseEmbeddedIfValid(location: LocatedValue): LocatedValue {
  try {
    return parseEmbedded(location);
  } catch (error) {
    if (error instanceof CatalogError) return location;
    throw error;
  }
}

function schemaIn({ location: { value }, notation }: SchemaSlot): JsonObject | undefined {
  return isObject(value) ? (notation?.read(value) ?? value) : undefined;
}

const SCHEMA_KEYWORDS = ["$schema", "$ref", "$defs", "properties", ...COMBINATORS];

/** Reads a single JSON Schema as a tool. Its `title` is the name, if it is a valid one. */
export function readBareSchema(location: LocatedValue): LocatedTool | undefined {
  const schema = location.value;
  if (!isObject(schema)) return undefined;
  if (!declaredTypes(schema) && !SCHEMA_KEYWORDS.some((keyword) => keyword in schema)) return undefined;
  const { title, description } = schema;
  const name = typeof title === "string" && /^[\w-]{1,40}$/.test(title) ? title : "schema";
  return withDigits({
    tool: { name, ...(typeof description === "string" && { description }), inputSchema: schema },
    entry: location,
    input: { location },
  });
}
