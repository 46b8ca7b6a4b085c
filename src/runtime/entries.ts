import type { Catalog, Tool } from "../engine/catalog/types.ts";
import { hashText } from "../engine/text.ts";
import type { CatalogSummary, ToolEntry } from "./messages.ts";

export function toEntry(tool: Tool): ToolEntry {
  return entryOf(tool, hashText);
}

function entryOf(tool: Tool, keyOf: (json: string) => string): ToolEntry {
  const json = JSON.stringify(tool);
  return { name: tool.name, description: tool.description ?? "", key: keyOf(json), json };
}

export function fromEntry({ json }: ToolEntry): Tool {
  return JSON.parse(json) as Tool;
}

/** Hashing a large catalog is slow, so a caller that caches nothing can pass a cheaper `keyOf`. */
export function summarize(catalog: Catalog, keyOf = hashText): CatalogSummary {
  return { ...catalog, tools: catalog.tools.map((tool) => entryOf(tool, keyOf)) };
}
