import { isObject, type Json, type JsonObject } from "../json/value.ts";
import type { FormatClient } from "./types.ts";

/** One way of writing a tool. */
export interface ToolFormat {
  /** Names a catalog of such tools. */
  label: string;
  /** `listKey` is the key of the list that holds the entry. */
  matches(entry: JsonObject, listKey: string | undefined): boolean;
  /** The member that holds the tool, where the entry is only a wrapper. */
  wrapperKey?: string;
  /** By default, `name`. */
  nameKey?: string;
  inputKeys: readonly [string, ...string[]];
  outputKeys: readonly string[];
  /** The member that holds a schema, where the schema is wrapped too. */
  schemaKey?: string;
  /** Whether a tool without a schema takes no arguments. Otherwise it is malformed. */
  schemaIsOptional?: boolean;
  /** Whether the other members reach clients, and so are kept. */
  keepsExtras?: boolean;
  /** The members whose schemas are in Gemini's notation. */
  geminiKeys?: readonly string[];
  /** The client that this tool's format implies, in addition to the default clients. */
  writtenFor?(tool: JsonObject): FormatClient | undefined;
}

export const mcp: ToolFormat = {
  label: "MCP tools/list result",
  matches: (entry) => entry.inputSchema != null,
  inputKeys: ["inputSchema"],
  outputKeys: ["outputSchema"],
  keepsExtras: true,
};

const anthropic: ToolFormat = {
  label: "Anthropic tool list",
  matches: (entry) => entry.input_schema != null,
  inputKeys: ["input_schema"],
  outputKeys: ["output_schema"],
  writtenFor: ({ strict }) => (strict === true ? "anthropic-strict" : undefined),
};

/** The Responses API, and the older `functions` of Chat Completions. */
const openaiFlat: ToolFormat = {
  label: "OpenAI function list",
  matches: (entry, listKey) =>
    entry.type === "function" || entry.parameters != null || listKey === "functions",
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

export const DECLARATION_KEYS = ["functionDeclarations", "function_declarations"];

const gemini: ToolFormat = {
  label: "Gemini function declarations",
  matches: (entry, listKey) =>
    DECLARATION_KEYS.includes(listKey ?? "") ||
    (entry.parametersJsonSchema ?? entry.parameters_json_schema) != null ||
    (isObject(entry.parameters) && (entry.parameters.type ?? entry.parameters.type_) === "OBJECT"),
  inputKeys: ["parametersJsonSchema", "parameters_json_schema", "parameters"],
  outputKeys: ["responseJsonSchema", "response_json_schema", "response"],
  schemaIsOptional: true,
  geminiKeys: ["parameters", "response"],
  // `parametersJsonSchema` takes any JSON Schema, which `parameters` does not.
  writtenFor: (tool) =>
    (tool.parametersJsonSchema ?? tool.parameters_json_schema) == null ? "gemini" : undefined,
};

const bedrock: ToolFormat = {
  label: "Bedrock tool configuration",
  matches: (entry) => isObject(entry.toolSpec),
  wrapperKey: "toolSpec",
  inputKeys: ["inputSchema"],
  outputKeys: [],
  schemaKey: "json",
};

const superdoc: ToolFormat = {
  label: "SuperDoc tool catalog",
  matches: (entry) => entry.toolName != null && entry.name == null,
  nameKey: "toolName",
  inputKeys: ["inputSchema"],
  outputKeys: ["outputSchema"],
};

/** A tool is read in the first of these formats that matches it. */
const FORMATS: readonly ToolFormat[] = [superdoc, mcp, anthropic, bedrock, openaiChat, gemini, openaiFlat];

export function formatOf(entry: Json, listKey?: string): ToolFormat | undefined {
  return isObject(entry) ? FORMATS.find((format) => format.matches(entry, listKey)) : undefined;
}
