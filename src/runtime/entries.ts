import type { Tool } from "../engine/catalog/types.ts";
import type { ToolEntry } from "./messages.ts";

export function toEntry(tool: Tool): ToolEntry {
  const json = JSON.stringify(tool);
  return { name: tool.name, description: tool.description ?? "", key: hashText(json), json };
}

export function fromEntry({ json }: ToolEntry): Tool {
  return JSON.parse(json) as Tool;
}

/** Two 32-bit multiplicative hashes and the length: enough to tell cache entries apart. */
export function hashText(text: string): string {
  let low = 0x811c9dc5;
  let high = 0x9e3779b9;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    low = Math.imul(low ^ code, 0x01000193);
    high = Math.imul((high >>> 15) ^ high ^ code, 0x85ebca6b);
  }
  return [low >>> 0, high >>> 0, text.length].map((part) => part.toString(36)).join("-");
}
