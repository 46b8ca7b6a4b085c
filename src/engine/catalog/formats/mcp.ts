import type { ToolFormat } from "./types.ts";

export const mcp: ToolFormat = {
  label: "MCP tools/list result",
  matches: (entry) => entry.inputSchema != null,
  nameKey: "name",
  inputKeys: ["inputSchema"],
  outputKeys: ["outputSchema"],
  schemaIsOptional: false,
  keepsExtras: true,
};
