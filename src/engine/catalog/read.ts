import { decodeText } from "./decode.ts";
import type { Catalog, Tool } from "./types.ts";

export function readCatalog(input: string | Uint8Array): Catalog {
  const value = JSON.parse(typeof input === "string" ? input : decodeText(input));
  const entries: (Tool & { toolName?: string; input_schema?: Tool["inputSchema"] })[] = value.tools ?? value;
  const tools = entries.map((entry) => ({
    name: entry.toolName ?? entry.name,
    description: entry.description,
    inputSchema: entry.inputSchema ?? entry.input_schema ?? { type: "object" },
    ...(entry.outputSchema && { outputSchema: entry.outputSchema }),
  }));
  return { format: "MCP tools/list result", tools, problems: [] };
}
