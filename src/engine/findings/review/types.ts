import type { Outcome } from "../../pipeline/types.ts";
import type { Finding, LocatedFinding } from "../types.ts";
import type { Words } from "./word-diff.ts";

export interface ReviewFinding extends LocatedFinding {
  /** For the rules `review/*`: the two parts of the message. Changes with the same predicate are reported together. */
  change?: { subject: string; predicate: string };
  /** For a finding of one tool: its index in `Review.tools`, and the outcomes of the example call. */
  row?: Outcomes & { index: number };
}

/** The outcome of a finding's example call on each side. Null without a call, or where the tool is absent. */
interface Outcomes {
  before: Outcome | null;
  after: Outcome | null;
}

export interface ReviewItem extends Outcomes {
  finding: ReviewFinding;
}

/** The part of a version number that a change requires. */
export type Release = "major" | "minor" | "patch";

/** A change that breaks no caller. */
export interface HarmlessChange extends Pick<Finding, "tool" | "schema" | "pointer" | "message"> {
  /** `minor` where callers gain something. */
  release: Exclude<Release, "major">;
  /** For a description: what changed in it. */
  words?: Words[];
}

export type ToolStatus = "added" | "removed" | "changed" | "same";

export interface ToolReview {
  tool: string;
  status: ToolStatus;
  /** The changes that break callers (the rules `review/*`), and the new problems. Worst first. */
  broke: ReviewItem[];
  /** The problems that are gone, and have not only moved. */
  fixed: ReviewItem[];
  harmless: HarmlessChange[];
}

export interface Review {
  /** The current tools at their own indexes, and then the removed ones. */
  tools: ToolReview[];
  /** All that broke: first in the catalog as a whole, then in each tool, then in the log. */
  findings: ReviewFinding[];
  fixed: ReviewFinding[];
  harmless: HarmlessChange[];
  /** The problems of the earlier log. One that is `gone` may not be fixed: the new log may lack its call. */
  earlierLog?: { remaining: Finding[]; gone: Finding[] };
  /** From the inside: the tools that have refinements or transforms, which a snapshot does not hold. */
  refined?: string[];
}

export function unchangedTool(tool: string): ToolReview {
  return { tool, status: "same", broke: [], fixed: [], harmless: [] };
}
