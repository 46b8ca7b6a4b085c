import type { JsonObject } from "../json/value.ts";
import type { Catalog, Tool } from "./types.ts";

/** A tool as it stands in a `tools/list` result, with every member that it was listed with, faulty ones too. */
export function listedTool({ name, description, inputSchema, outputSchema, extras }: Tool): JsonObject {
  return {
    name,
    ...extras,
    ...(description !== undefined && { description }),
    inputSchema,
    ...(outputSchema && { outputSchema }),
  };
}

/** The whole `tools/list` result, as one page. Entries that are no tools come last. */
export function listedResult({
  tools,
  extras,
  malformed = [],
}: Pick<Catalog, "tools" | "extras" | "malformed">): JsonObject {
  return { tools: [...tools.map(listedTool), ...malformed], ...extras };
}
