import * as z from "zod";
import type { ZodInput } from "../engine/hosts/converters/types.ts";
import { hostTool, isZodSchema } from "../engine/hosts/servers/host.ts";
import { isObject, type JsonObject, toJson } from "../engine/json/value.ts";
import type { LoadedCode } from "./protocol.ts";

const DEFAULT_TOOL_NAME = "my_tool";

/** A zod schema, or a raw shape with at least one key. */
export function isZodInput(value: unknown): value is ZodInput {
  if (isZodSchema(value)) return true;
  const members = isObject(value) ? Object.values(value) : [];
  return members.length > 0 && members.every(isZodSchema);
}

/** Each exported zod schema or raw shape, by the name of its tool. */
export function zodInputsOf(module: Record<string, unknown>): Map<string, ZodInput> {
  const inputs = new Map<string, ZodInput>();
  for (const [name, value] of Object.entries(module)) {
    if (isZodInput(value)) inputs.set(name === "default" ? DEFAULT_TOOL_NAME : name, value);
  }
  if (inputs.size === 0) {
    throw new Error(
      "The code has no zod schema: export one, such as `z.object({ … })`, or an object of them.",
    );
  }
  return inputs;
}

/**
 * Each zod 4 schema or raw shape as a tool, whose source schema is zod's own JSON Schema for it. The
 * converter registers the zod schema itself, so anything that the SDK loses shows as a difference.
 */
export function zodSource(id: string, inputs: Map<string, ZodInput>): LoadedCode {
  const tools = Array.from(inputs, ([name, input]) => toTool(name, input));
  // If some exports are object schemas, the others (strings, arrays) are their helpers, not tools.
  const objects = tools.filter(({ inputSchema }) => inputSchema.type === "object");
  return {
    contents: { listed: objects.length > 0 ? objects : tools, gaps: [] },
    converter: {
      id,
      async host(tool, { sdk = 1 }) {
        const input = inputs.get(tool.name);
        if (!input) throw new Error(`The code has no zod schema named \`${tool.name}\`.`);
        return hostTool(tool, input, sdk);
      },
    },
  };
}

function toTool(name: string, input: ZodInput): JsonObject & { inputSchema: JsonObject } {
  const schema = isZodSchema(input) ? input : z.object(input);
  const schemaJson = toJson(z.toJSONSchema(schema, { io: "input", unrepresentable: "any" })) as JsonObject;
  // A call's arguments are always an object, even where the root is a union that does not say so.
  const inputSchema = { type: "object", ...schemaJson };
  return schema.description ? { name, description: schema.description, inputSchema } : { name, inputSchema };
}
