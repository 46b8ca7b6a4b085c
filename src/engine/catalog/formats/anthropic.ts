import type { ToolFormat } from "./types.ts";

export const anthropic: ToolFormat = {
  label: "Anthropic tool list",
  matches: (entry) => entry.input_schema != null,
  nameKey: "name",
  inputKeys: ["input_schema"],
  outputKeys: ["output_schema"],
  schemaIsOptional: false,
  writtenFor: ({ strict }) => (strict === true ? "anthropic-strict" : undefined),
};
