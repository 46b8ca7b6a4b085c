import { describeSize, toolCost } from "../../catalog/cost.ts";
import type { Tool } from "../../catalog/types.ts";
import { count } from "../../text.ts";
import { ownFinding } from "../rules.ts";
import type { Finding } from "../types.ts";

/** One note for the tool, at the first of them. The input schema alone counts, since a model is given no other. */
export function unusedDefinitionFindings(tool: Tool): Finding[] {
  if (!tool.inputSchema.$defs && !tool.inputSchema.definitions) return [];
  const { bytes, wasteBytes, unused } = toolCost(tool);
  const [pointer] = unused;
  if (pointer === undefined) return [];
  const waste = `${count(unused.length, "definition")} that nothing uses`;
  const message = `Of the ${describeSize(bytes)} that this tool adds to the model's context, ${describeSize(wasteBytes)} go to ${waste}.`;
  return [ownFinding("source/unused-definitions", { tool: tool.name, pointer, message })];
}
