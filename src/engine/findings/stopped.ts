import { sentence } from "../text.ts";
import type { ToolReview } from "./review/types.ts";
import { ownFinding } from "./rules.ts";
import type { Finding, ToolReport } from "./types.ts";

/** Stands in for the report of a tool whose analysis ran out of time or crashed. */
export function stoppedReport(
  toolName: string,
  reason: string,
  place?: Pick<Finding, "schema" | "pointer">,
): ToolReport {
  const finding = ownFinding("analysis/stopped", { tool: toolName, message: sentence(reason), ...place });
  return { tool: toolName, findings: [finding], blockers: [] };
}

/** The same for a review: nothing is known of the change, so the tool must not look untouched. */
export function stoppedReview({ tool, findings }: ToolReport): ToolReview {
  const broke = findings.map((finding) => ({ finding, before: null, after: null }));
  return { tool, status: "changed", fixed: [], broke, harmless: [], differences: [] };
}
