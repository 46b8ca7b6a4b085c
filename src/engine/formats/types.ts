import type { Position } from "../catalog/types.ts";
import type { Finding } from "../findings/types.ts";

export const REPORT_FORMATS = ["text", "json", "markdown", "github", "sarif"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportedFinding extends Finding {
  /** In `Report.file`. */
  position?: Position;
  link?: string;
}

/** What changed since an earlier catalog, besides what broke. */
export interface ReviewSummary {
  tools: { tool: string; status: "added" | "removed" | "changed" }[];
  fixed: Finding[];
}

export interface Report {
  wiretypeVersion: string;
  source: string;
  /** With forward slashes; absent when the source is no file. */
  file?: string;
  converter: string;
  tools: number;
  findings: ReportedFinding[];
  /** How many more findings a baseline covers. */
  baselined?: number;
  review?: ReviewSummary;
}

export interface TextStyle {
  color: boolean;
  /** Lists every finding, not the first few of each rule. */
  verbose: boolean;
}
