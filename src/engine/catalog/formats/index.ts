import { isObject, type Json } from "../../json/value.ts";
import { anthropic } from "./anthropic.ts";
import { gemini } from "./gemini.ts";
import { mcp } from "./mcp.ts";
import { openaiChat, openaiFlat } from "./openai.ts";
import { superdoc } from "./superdoc.ts";
import type { ToolFormat } from "./types.ts";

/** The first that matches reads the tool. */
const FORMATS: readonly ToolFormat[] = [superdoc, mcp, anthropic, openaiChat, gemini, openaiFlat];

export function formatOf(entry: Json, listKey?: string): ToolFormat | undefined {
  return isObject(entry) ? FORMATS.find((format) => format.matches(entry, listKey)) : undefined;
}
