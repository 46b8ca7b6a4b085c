import type { ToolFormat } from "./types.ts";

export const superdoc: ToolFormat = {
  label: "SuperDoc tool catalog",
  matches: (entry) => entry.toolName != null && entry.name == null,
  nameKey: "toolName",
  inputKeys: ["inputSchema"],
  outputKeys: ["outputSchema"],
  schemaIsOptional: false,
};
