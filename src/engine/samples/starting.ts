import type { Tool } from "../catalog/types.ts";
import { isObject, type Json, type JsonObject } from "../json/value.ts";
import { documentedCalls } from "./documented.ts";
import { rootPosition } from "./positions.ts";

/** The call to show first: the first one that the author documented, else a small valid one. */
export function startingSample(tool: Tool): JsonObject {
  const root = rootPosition(tool.inputSchema);
  const call = documentedCalls(tool, root.merged)[0] ?? root.smallest();
  return isObject(call) ? call : {};
}

/** Wraps a value in a `CallToolResult`, and repeats it as text, as the MCP specification recommends. */
export function resultWith(structuredContent: Json): JsonObject {
  return { structuredContent, content: [{ type: "text", text: JSON.stringify(structuredContent) }] };
}

/** The result to show first: a small valid one. */
export function startingResult({ outputSchema }: Pick<Tool, "outputSchema">): JsonObject {
  if (!outputSchema) return { content: [{ type: "text", text: "Done." }] };
  return resultWith(rootPosition(outputSchema).smallest() ?? {});
}
