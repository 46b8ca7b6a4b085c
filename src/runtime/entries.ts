import type { Catalog, Tool } from "../engine/catalog/types.ts";
import { hashText } from "../engine/text.ts";
import type { CatalogSummary, ToolEntry } from "./messages.ts";

export function toEntry(tool: Tool): ToolEntry {
  const json = JSON.stringify(tool);
  return { name: tool.name, description: tool.description ?? "", key: hashText(json), json };
}

export function fromEntry({ json }: ToolEntry): Tool {
  return JSON.parse(json) as Tool;
}

export function summarize(catalog: Catalog): CatalogSummary {
  return { ...catalog, tools: catalog.tools.map(toEntry) };
}
