import { isObject } from "../../json/value.ts";
import type { ToolFormat } from "./types.ts";

/** The Responses API, and the older `functions` of Chat Completions. */
export const openaiFlat: ToolFormat = {
  label: "OpenAI function list",
  matches: (entry, listKey) =>
    entry.type === "function" || entry.parameters != null || listKey === "functions",
  nameKey: "name",
  inputKeys: ["parameters"],
  outputKeys: ["output_schema"],
  schemaIsOptional: true,
  writtenFor: ({ strict }) => (strict === true ? "openai-strict" : undefined),
};

export const openaiChat: ToolFormat = {
  ...openaiFlat,
  label: "OpenAI Chat Completions tool list",
  matches: (entry) => isObject(entry.function),
  wrapperKey: "function",
};
