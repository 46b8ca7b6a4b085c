import type { Cost } from "../catalog/cost.ts";
import type { LocatedFinding, Severity } from "../findings/types.ts";
import type { CheckReport } from "../report/check-report.ts";
import type { ReviewDetails } from "../report/review-report.ts";

export const REPORT_FORMATS = ["text", "json", "markdown", "github", "sarif"] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

export interface ReportedFinding extends LocatedFinding {
  link?: string;
}

/** Where the catalog came from. */
export interface Origin {
  wiretypeVersion: string;
  source: string;
  /** The catalog's path, with forward slashes. Absent if it did not come from a file. */
  file?: string;
  /** A file to attach findings to when `file` is absent, since SARIF needs one. */
  anchorFile?: string;
  /** The committed snapshot. An annotation names it when `file` is absent. */
  snapshotFile?: string;
  /** The texts of `file` and of the findings' own files, by path, for code frames. */
  texts?: ReadonlyMap<string, string>;
  /** Turns a path into one from the root of its repository. */
  fromRoot?(path: string): string;
  converter: string;
  /** The command that applies the safe fixes. Absent if the catalog is not a file. */
  fixCommand?: string;
}

export interface Report extends Origin, CheckReport<ReportedFinding> {
  cost?: Cost;
  review?: ReviewDetails;
  /** Set if the server seems to use zod, and `--inside` could have run it. */
  hasUncheckedZod?: boolean;
  /** Why `--inside` fell back to a check from outside. */
  insideUnseen?: string;
}

export interface TextStyle {
  color: boolean;
  /** Lists every finding with its evidence, not one location for each cause. */
  verbose: boolean;
  /** The severities that fail the run. Even a short or quiet report shows these. */
  failing?: readonly Severity[];
  /** Leaves out all but the errors, what is `failing`, and the verdict. */
  quiet?: boolean;
}
