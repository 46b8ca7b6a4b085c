import type { Tool } from "../catalog/types.ts";
import type { CauseId } from "../causes/index.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import type { JsonObject } from "../json/value.ts";

/** One change to a tool. Plain JSON. */
export interface Fix {
  /** The kind of patch, such as `inline-ref`. Two that work only together are joined by `+`. */
  id: string;
  cause: CauseId;
  title: string;
  pointer: string;
  /** What it does to the set of values that the schema accepts. */
  effect: "keeps" | "widens" | "narrows";
  explanation: string;
  /** The message of a new finding that it causes for a chosen client. */
  caution: string | null;
  /** `tool` is for the members beside the schemas. */
  target: "input" | "output" | "tool";
  /** The whole target, patched. */
  schema: JsonObject;
}

export type AppliedFix = Omit<Fix, "schema">;

export interface FixOffer {
  /** Those that keep what is accepted come first. */
  fixes: Fix[];
  /** Why there is none; null when there is one. */
  reason: string | null;
}

export interface FixOptions extends AnalyzeOptions {
  /** Fixes only this cause, including its notes. */
  cause?: CauseId;
  /** In milliseconds. The work stops before then, and keeps what it has achieved. */
  timeLimit?: number;
}

export interface FixedTool {
  tool: Tool;
  applied: AppliedFix[];
  /** The selected findings that remain. */
  left: { finding: Finding; reason: string }[];
}
