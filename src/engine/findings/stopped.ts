import { messageOf, TimeLimitError } from "../errors.ts";
import { arg, type Example, STRING } from "../rules/examples.ts";
import { defineRule } from "../rules/rule.ts";
import { lowerFirst, sentence } from "../text.ts";
import { createFinding } from "./create.ts";
import { type ToolReview, unchangedTool } from "./review/types.ts";
import type { Finding, ToolReport } from "./types.ts";

export const analysisStopped = defineRule({
  id: "analysis/stopped",
  cause: "unchecked",
  harm: "not-checked",
  title: "The tool could not be checked",
  advice: "Remove the cause that the message names, and check again.",
  examples: {
    get flags() {
      return refChain(1001);
    },
    passes: refChain(2),
  },
});

const TIME_LIMIT_ADVICE =
  "Look for a `pattern` or refinement that never ends, or `$ref`s that multiply. If the tool or a recorded value is only large, raise `--tool-timeout`.";

/** The report of a tool whose check ended in an error. `lost` names what is not checked, if that is only a part. */
export function stoppedBy(toolName: string, error: unknown, lost?: string): ToolReport {
  const reason = lost ? `not checked: ${lost}, because ${lowerFirst(messageOf(error))}` : messageOf(error);
  return stoppedReport(
    toolName,
    reason,
    error instanceof TimeLimitError ? { advice: TIME_LIMIT_ADVICE } : {},
  );
}

export function unlistedReport(toolName: string): ToolReport {
  const reason = "not checked: its server could not publish it, so `tools/list` failed for every tool";
  const advice = "Run `wiretype check --inside` on the server to find the schema that fails.";
  return stoppedReport(toolName, reason, { advice });
}

/** The report of a tool that could not be checked. */
export function stoppedReport(
  toolName: string,
  reason: string,
  details?: Partial<Pick<Finding, "schema" | "pointer" | "advice">>,
): ToolReport {
  const finding = createFinding(analysisStopped, { tool: toolName, message: sentence(reason), ...details });
  return { tool: toolName, findings: [finding], blockers: [] };
}

/** Turns the result of `stoppedReport` into the review of that tool. */
export function stoppedReview({ tool, findings }: ToolReport): ToolReview {
  const broke = findings.map((finding) => ({ finding, before: null, after: null }));
  return { ...unchangedTool(tool), status: "changed", broke };
}

function refChain(length: number): Example {
  const $defs = Array.from({ length }, (_, index) => ({ $ref: `#/$defs/${index + 1}` }));
  return arg({ $ref: "#/$defs/0" }, { $defs: Object.fromEntries([...$defs, STRING].entries()) });
}
