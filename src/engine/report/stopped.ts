import { ownFinding } from "./rules.ts";
import type { ToolReport } from "./types.ts";
import { sentence } from "./wording.ts";

/** Stands in for the report of a tool whose analysis ran out of time or crashed. */
export function stoppedReport(toolName: string, reason: string): ToolReport {
  const finding = ownFinding("analysis/stopped", { tool: toolName, message: sentence(reason) });
  return { tool: toolName, findings: [finding], blockers: [] };
}
