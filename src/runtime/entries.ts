import type { Tool } from "../engine/catalog/types.ts";
import { hashText } from "../engine/text.ts";
import type { ToolEntry } from "./messages.ts";

export function toEntry(tool: Tool): ToolEntry {
  const json = JSON.stringify(tool);
  return { name: tool.name, description: tool.description ?? "", key: hashText(json), json };
}

export function fromEntry({ json }: ToolEntry): Tool {
  return JSON.parse(json) as Tool;
}
