import type { Tool } from "../src/engine/catalog/types.ts";
import type { JsonObject } from "../src/engine/json/value.ts";

const DEPTH = 8;

/**
 * Tools whose arguments nest objects, arrays and unions, with no `$ref`. Every subschema has a description
 * of its own, so that no cache can make the catalog smaller than it is. The size is in proportion to `count`.
 */
export function nestedCatalog(count = 100): { tools: Tool[] } {
  const tools = Array.from({ length: count }, (_, index) => ({
    name: `update_record_${index}`,
    description: `Updates a record of kind ${index}.`,
    inputSchema: level(`r${index}`, DEPTH, index),
  }));
  return { tools };
}

function level(path: string, depth: number, seed: number): JsonObject {
  const at = (key: string, schema: JsonObject): JsonObject => ({
    ...schema,
    description: `The ${key} of ${path}.`,
  });
  const properties: JsonObject = {
    id: at("id", { type: "string", minLength: 1, maxLength: 32 + seed }),
    count: at("count", { type: "integer", minimum: 0, maximum: 100 + seed + depth }),
    state: at("state", { type: "string", enum: ["open", "closed", `held_${path}`] }),
    note: at("note", { anyOf: [at("text", { type: "string" }), { type: "null" }] }),
    tags: at("tags", { type: "array", items: at("tag", { type: "string" }) }),
    active: at("switch", { type: "boolean" }),
  };
  if (depth > 0) {
    const child = level(`${path}.${depth}`, depth - 1, seed);
    const wrappers: JsonObject[] = [
      child,
      at("children", { type: "array", items: child }),
      at("child or its id", { anyOf: [child, at("child's id", { type: "string" })] }),
    ];
    properties.child = wrappers[(depth + seed) % wrappers.length] as JsonObject;
  }
  return at("fields", {
    type: "object",
    properties,
    required: depth > 0 ? ["id", "child"] : ["id"],
    additionalProperties: false,
  });
}
