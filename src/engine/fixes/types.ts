import type { Tool } from "../catalog/types.ts";
import type { CauseId } from "../causes/index.ts";
import type { VerifiedFix } from "../findings/advice.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";

export interface AppliedFix extends VerifiedFix {
  cause: CauseId;
}

export interface FixOptions extends AnalyzeOptions {
  /** Fixes only this cause, including its notes. */
  cause?: CauseId;
  /** Also applies the unsafe fixes. */
  unsafe?: boolean;
  /** In milliseconds. The work stops before then, and keeps what it has achieved. */
  timeLimit?: number;
}

export interface FixedTool {
  tool: Tool;
  applied: AppliedFix[];
  /** The selected findings that remain, each with its unsafe `fix` or its `noFix`. */
  left: Finding[];
}
