import { type Case, withTypedPayload } from "../case/case.ts";
import { encodeCase } from "../case/codec.ts";
import { caseOfRow, minimalCase, withCallsOf } from "../case/minimal-case.ts";
import { runningVersions } from "../case/versions.ts";
import type { Tool } from "../engine/catalog/types.ts";
import { reproductionOf, shareable } from "../engine/findings/reproduction.ts";
import type { ReviewFinding } from "../engine/findings/review/types.ts";
import { type ExactJson, stringifyExact } from "../engine/json/digits.ts";
import type { Input } from "./input.ts";

export async function permalink(base: string, state: Case): Promise<string> {
  return `${base}#${await encodeCase(state, runningVersions(state))}`;
}

/** A link to the smallest case that shows a finding or a row of a review, unless it would fill half of a GitHub comment. */
export async function findingLink(
  base: string,
  { state, catalog, earlier }: Input,
  finding: ReviewFinding,
): Promise<string | undefined> {
  // A link holds no zod. In a review, a row of no tool would also take along the stubs of tools that fail the list.
  const needsZod = state.wasObserved && (earlier ? !finding.row : finding.rule.startsWith("zod/"));
  const needsLog = finding.recorded ? !finding.recorded.redacted : finding.rule.startsWith("recorded/");
  if (needsZod || needsLog) return undefined;
  const reproduction = reproductionOf(catalog.tools, { kind: "finding", finding: shareable(finding) });
  // A link holds no log, so its review would not have a recorded finding.
  const smallest =
    earlier && !finding.recorded
      ? caseOfRow(state, finding, catalog.tools, earlier.catalog.tools)
      : minimalCase({ ...state, view: "summary" }, reproduction);
  const link = await permalink(base, smallest);
  return link.length <= 32_000 ? link : undefined;
}

/** Removes all other tools from the case, with their calls, results and samples. */
export function onlyTool(state: Case, tool: Tool, tools: Tool[]): Case {
  const { payloads, results, samples } = withCallsOf(state, [tool]);
  const reproduction = reproductionOf(tools, { kind: "call", tool, client: state.client, blockers: [] });
  return { ...minimalCase(state, reproduction), payloads, results, samples, shownCall: state.shownCall };
}

export function withCall(state: Case, tool: string, { value, digits }: ExactJson): Case {
  return withTypedPayload({ ...state, direction: "input" }, tool, stringifyExact(value, digits, "  "));
}
