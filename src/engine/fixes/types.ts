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
  /** The message of a new finding that this fix causes for a selected client, if there is one. */
  caution: string | null;
  /** What is changed: the input schema, the output schema, or the tool's other members. */
  target: "input" | "output" | "tool";
  /** The whole target, patched. */
  schema: JsonObject;
}

export type AppliedFix = Omit<Fix, "schema">;

export interface FixOffer {
  /** Fixes that do not change which values are accepted come first. */
  fixes: Fix[];
  /** Why no fix is offered. Null if `fixes` is not empty. */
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
