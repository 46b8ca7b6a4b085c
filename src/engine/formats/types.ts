import type { Cost } from "../catalog/cost.ts";
import type { Position } from "../catalog/types.ts";
import type { KnownFinding } from "../findings/identity.ts";
import type { releaseOf } from "../findings/review/release.ts";
import type { HarmlessChange } from "../findings/review/types.ts";
import type { Finding } from "../findings/types.ts";
import type { Usability } from "../findings/usability.ts";

export const REPORT_FORMATS = ["text", "json", "markdown", "github", "sarif"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportedFinding extends Finding {
  /** The server's own source file, where the finding was traced to one. */
  file?: string;
  /** In `file`, or else in `Report.file`. */
  position?: Position;
  link?: string;
}

/** What changed since an earlier catalog, besides what broke. */
export interface ReviewSummary {
  tools: { tool: string; status: "added" | "removed" | "changed" }[];
  fixed: Finding[];
  harmless: HarmlessChange[];
  /** By all findings: those that a baseline covers too. */
  release: ReturnType<typeof releaseOf>;
  /** The name of the earlier catalog. */
  against: string;
}

export interface Report {
  wiretypeVersion: string;
  source: string;
  /** With forward slashes; absent when the source is no file. */
  file?: string;
  /** A real file to hang findings on, for formats that need one when the source is no file. */
  anchorFile?: string;
  converter: string;
  tools: number;
  cost?: Cost;
  /** Of every route that was checked, by all findings: those that a baseline covers too. Empty in a review. */
  usability: Usability[];
  findings: ReportedFinding[];
  /** How many more findings a baseline covers. */
  baselined?: number;
  /** How many errors and warnings the rule settings turned off. */
  silenced?: number;
  /** The baseline's entries that cover nothing any more. */
  stale?: KnownFinding[];
  review?: ReviewSummary;
}

export interface TextStyle {
  color: boolean;
  /** Lists every finding with its evidence, not one place for each cause. */
  verbose: boolean;
  /** Leaves out all but the errors and the verdict. */
  quiet?: boolean;
}
