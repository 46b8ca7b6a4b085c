import type { Cost } from "../catalog/cost.ts";
import type { Position } from "../catalog/types.ts";
import type { releaseOf } from "../findings/review/release.ts";
import type { HarmlessChange } from "../findings/review/types.ts";
import type { Finding } from "../findings/types.ts";
import type { CheckReport } from "../report/check-report.ts";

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

/** Where the catalog came from. */
export interface Origin {
  wiretypeVersion: string;
  source: string;
  /** With forward slashes; absent when the source is no file. */
  file?: string;
  /** A real file to attach findings to, for formats that need one when the source is no file. */
  anchorFile?: string;
  /** The texts of `file` and of the findings' own files, by path, for code frames. */
  texts?: ReadonlyMap<string, string>;
  converter: string;
}

export interface Report extends Origin, CheckReport<ReportedFinding> {
  cost?: Cost;
  review?: ReviewSummary;
}

export interface TextStyle {
  color: boolean;
  /** Lists every finding with its evidence, not one location for each cause. */
  verbose: boolean;
  /** Shows the notes too, which a short report only counts. */
  showsNotes?: boolean;
  /** Leaves out all but the errors and the verdict. */
  quiet?: boolean;
}
