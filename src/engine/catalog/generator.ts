import type { Generator } from "../causes/types.ts";
import { valueAt } from "../json/pointer.ts";
import { isObject, type JsonObject, jsonEqual } from "../json/value.ts";
import { groupBy } from "../lists.ts";
import { walkSchema } from "../schema/walk.ts";
import { pythonServerOf } from "./python-server.ts";
import type { Tool } from "./types.ts";

/** Each library writes an optional value in its own way. schemars also names Rust's number types. */
function markOf({ type, anyOf, format, default: byDefault }: JsonObject): Generator | undefined {
  if (byDefault === null && Array.isArray(anyOf) && jsonEqual(anyOf.at(-1), { type: "null" }))
    // `fix` writes an optional `enum` in the same way, whoever made the schema.
    return valueAt(anyOf, "/0/enum") ? undefined : "pydantic";
  if (Array.isArray(type) && type.includes("null")) return type[0] === "null" ? "jsonschema-go" : "schemars";
  return typeof format === "string" && /^(u?int\d*|float|double)$/.test(format) ? "schemars" : undefined;
}

/** The library that made a tool's input schema, if the root and one subschema show its marks. */
export function generatorOf(tool: Tool): Generator | undefined {
  const { $schema, title, additionalProperties } = tool.inputSchema;
  if (pythonServerOf(tool)) return "pydantic";
  if (typeof $schema === "string" && !title) return /draft-07|2020-12/.test($schema) ? "zod" : undefined;
  const marks = new Set<Generator | undefined>();
  walkSchema(tool.inputSchema, (node) => void marks.add(isObject(node) ? markOf(node) : undefined));
  if ($schema) return marks.has("schemars") ? "schemars" : undefined;
  if (marks.has("pydantic")) return "pydantic";
  return additionalProperties === false && marks.has("jsonschema-go") ? "jsonschema-go" : undefined;
}

/**
 * Sets `likelyGenerator` on each tool without marks, if the tools with the same kind of root show one library.
 * Many marks are in optional arguments, which a tool may lack and a fix may rewrite.
 */
export function shareGenerators(tools: Tool[]): void {
  const rootKind = ({ inputSchema: { $schema, title, additionalProperties } }: Tool): string =>
    JSON.stringify([$schema, Boolean(title), additionalProperties === false]);
  for (const alike of groupBy(tools, rootKind).values()) {
    const marked = alike.map(generatorOf);
    const [generator, another] = new Set(marked.filter(Boolean));
    if (!generator || another) continue;
    for (const [index, tool] of alike.entries()) if (!marked[index]) tool.likelyGenerator = generator;
  }
}
