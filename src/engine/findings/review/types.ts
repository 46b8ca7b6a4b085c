import type { Difference } from "../../diff/types.ts";
import type { Outcome } from "../../pipeline/types.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import type { Finding, LocatedFinding } from "../types.ts";

/** One position, in the schema that a value was written for and in the schema that receives it. */
export interface PositionPair {
  sender: ValuePosition;
  receiver: ValuePosition;
}

export interface ReviewItem {
  finding: Finding;
  /** What the finding's witness comes to on each side. Null without a witness, or where the tool is absent. */
  before: Outcome | null;
  after: Outcome | null;
}

/** The part of a version number that a change calls for. */
export type Release = "major" | "minor" | "patch";

/** A change that breaks no caller. */
export interface HarmlessChange extends Pick<Finding, "tool" | "schema" | "pointer" | "message"> {
  /** `minor` where callers gain something. */
  release: Exclude<Release, "major">;
}

export interface ToolReview {
  tool: string;
  status: "added" | "removed" | "changed" | "same";
  /** What breaks callers (the rules `review/*`), and faults that are new. Worst first. */
  broke: ReviewItem[];
  /** Faults that are gone, and have not merely moved. */
  fixed: ReviewItem[];
  harmless: HarmlessChange[];
  /** Between the two published input schemas. */
  differences: Difference[];
}

export interface Review {
  /** The current tools at their own indexes, and then the removed ones. */
  tools: ToolReview[];
  /** All that broke: first in the catalog as a whole, then in each tool. */
  findings: LocatedFinding[];
  fixed: Finding[];
  harmless: HarmlessChange[];
}

export function sameReview(tool: string): ToolReview {
  return { tool, status: "same", broke: [], fixed: [], harmless: [], differences: [] };
}
