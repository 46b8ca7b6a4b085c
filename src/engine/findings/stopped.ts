import { sentence } from "../text.ts";
import { type ReviewItem, sameReview, type ToolReview } from "./review/types.ts";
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

/** The same for a review. The change may break callers, so it is an error. */
export function stoppedReview({ tool, findings }: ToolReport): ToolReview {
  const broke = findings.map(
    (finding): ReviewItem => ({ finding: { ...finding, severity: "error" }, before: null, after: null }),
  );
  return { ...sameReview(tool), status: "changed", broke };
}
