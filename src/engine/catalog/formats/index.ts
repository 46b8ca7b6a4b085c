import { isObject, type Json } from "../../json/value.ts";
import { gemini } from "./gemini.ts";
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

const anthropic: ToolFormat = {
  label: "Anthropic tool list",
  matches: (entry) => entry.input_schema != null,
  nameKey: "name",
  inputKeys: ["input_schema"],
  outputKeys: ["output_schema"],
  schemaIsOptional: false,
  writtenFor: ({ strict }) => (strict === true ? "anthropic-strict" : undefined),
};

/** The Responses API, and the older `functions` of Chat Completions. */
const openaiFlat: ToolFormat = {
  label: "OpenAI function list",
  matches: (entry, listKey) =>
    entry.type === "function" || entry.parameters != null || listKey === "functions",
  nameKey: "name",
  inputKeys: ["parameters"],
  outputKeys: ["output_schema"],
  schemaIsOptional: true,
  writtenFor: ({ strict }) => (strict === true ? "openai-strict" : undefined),
};

const openaiChat: ToolFormat = {
  ...openaiFlat,
  label: "OpenAI Chat Completions tool list",
  matches: (entry) => isObject(entry.function),
  wrapperKey: "function",
};

const bedrock: ToolFormat = {
  label: "Bedrock tool configuration",
  matches: (entry) => isObject(entry.toolSpec),
  wrapperKey: "toolSpec",
  nameKey: "name",
  inputKeys: ["inputSchema"],
  outputKeys: [],
  schemaKey: "json",
  schemaIsOptional: false,
};

const superdoc: ToolFormat = {
  label: "SuperDoc tool catalog",
  matches: (entry) => entry.toolName != null && entry.name == null,
  nameKey: "toolName",
  inputKeys: ["inputSchema"],
  outputKeys: ["outputSchema"],
  schemaIsOptional: false,
};

/** A tool is read in the first of these formats that matches it. */
const FORMATS: readonly ToolFormat[] = [superdoc, mcp, anthropic, bedrock, openaiChat, gemini, openaiFlat];

export function formatOf(entry: Json, listKey?: string): ToolFormat | undefined {
  return isObject(entry) ? FORMATS.find((format) => format.matches(entry, listKey)) : undefined;
}
