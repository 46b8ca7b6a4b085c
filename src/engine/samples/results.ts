import type { Tool } from "../catalog/types.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { Merger } from "../schema/merge/merger.ts";
import { smallestValue } from "./build.ts";

/** Wraps a value in a `CallToolResult`, and repeats it as text, as the MCP specification recommends. */
export function resultWith(structuredContent: Json): JsonObject {
  return { structuredContent, content: [{ type: "text", text: JSON.stringify(structuredContent) }] };
}

/** The result to show first: a small valid one. */
export function startingResult({ outputSchema }: Pick<Tool, "outputSchema">): JsonObject {
  if (!outputSchema) return { content: [{ type: "text", text: "Done." }] };
  return resultWith(smallestValue(new Merger(outputSchema).root, "") ?? {});
}
