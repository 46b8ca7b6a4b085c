import { attempt } from "../errors.ts";
import { largeNumbers } from "../json/digits.ts";
import { joinPointer } from "../json/pointer.ts";
import { isObject, type Json, type JsonObject, jsonTypeOf, omit } from "../json/value.ts";
import { object, tool } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { declaredTypes, describeType } from "../schema/types.ts";
import { COMBINATORS } from "../schema/walk.ts";
import type { ToolFormat } from "./formats.ts";
import { readGemini } from "./gemini.ts";
import { type LocatedTool, type SchemaSlot, writtenPath } from "./locate.ts";
import { childValue, type LocatedValue, positionOf } from "./syntax/document.ts";
import { parseEmbedded } from "./syntax/json-documents.ts";
import { type CatalogProblem, problemOf, type Tool } from "./types.ts";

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
  const location = format.wrapperKey ? childValue(entry, format.wrapperKey) : entry;
  const { value } = location;
  const { nameKey = "name" } = format;
  const name = isObject(value) ? value[nameKey] : undefined;
  const toolName = typeof name === "string" ? name : undefined;
  const malformed = (reason: string, at = location): undefined => {
    const subject = toolName ? `The tool \`${name}\`` : "An entry of the tool list";
    problems.push(problemOf(malformedTool, `${subject} was left out: ${reason}.`, positionOf(at), toolName));
  };
  if (!isObject(value)) return malformed(`it is ${kindOf(value)}, not an object`);
  if (name == null) return malformed(`it has no \`${nameKey}\``);
  if (typeof name !== "string") return malformed(`its \`${nameKey}\` is ${kindOf(name)}, not a string`);

  const slotFor = (keys: readonly string[]): SchemaSlot | undefined => {
    const key = keys.find((candidate) => value[candidate] != null) ?? keys.at(-1);
    if (key === undefined) return undefined;
    const member = childValue(location, key);
    const written = format.schemaKey ? childValue(member, format.schemaKey) : member;
    // Invalid JSON in a string makes only this tool malformed, not the whole catalog.
    const inner = attempt(() => parseEmbedded(written)) ?? written;
    if (inner !== written && isObject(inner.value)) {
      const message = `The \`${key}\` of \`${name}\` is JSON inside a string, which was read here but which a client rejects.`;
      problems.push(problemOf(schemaAsText, message, positionOf(written), name));
    }
    return { location: isObject(inner.value) ? inner : written, isGemini: format.geminiKeys?.includes(key) };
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
  const { tool } = located;
  for (const direction of ["input", "output"] as const) {
    const slot = located[direction];
    const digits = slot?.location.document.digits;
    if (!digits) continue;
    for (const { path } of largeNumbers(tool[`${direction}Schema`] ?? null)) {
      const pointer = joinPointer("", ...path);
      const literal = digits[joinPointer("", ...writtenPath(slot, pointer))];
      if (!literal) continue;
      tool.digits ??= {};
      tool.digits[`/${direction}Schema${pointer}`] = literal;
    }
  }
  return located;
}

function kindOf(value: Json): string {
  return describeType(typeof value === "number" ? "number" : jsonTypeOf(value));
}

function schemaIn({ location: { value }, isGemini }: SchemaSlot): JsonObject | undefined {
  if (!isObject(value)) return undefined;
  return isGemini ? readGemini(value) : value;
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
