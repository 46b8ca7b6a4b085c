import type { Catalog } from "../catalog/types.ts";
import { analyzeTool } from "../findings/analyze-tool.ts";
import type { AnalyzeOptions, Finding, ToolReport } from "../findings/types.ts";
import { checkedCatalog, checkSettings } from "../pipeline/library-input.ts";
import { combineReports } from "./combine.ts";

export interface Analysis {
  version: 1;
  /** How many tools the catalog has, with those that fail to convert. */
  tools: number;
  findings: Finding[];
}

/** Every finding of a catalog: first those of the whole, then each tool's in catalog order. */
export async function analyze(given: Catalog, options: AnalyzeOptions = {}): Promise<Analysis> {
  const catalog = checkedCatalog(given);
  checkSettings(options, "clients");
  const reports: ToolReport[] = [];
  for (const tool of catalog.tools) reports.push(await analyzeTool(tool, options));
  return {
    version: 1,
    tools: catalog.tools.length,
    findings: combineReports(catalog, reports, options).findings,
  };
}
