import { useMemo } from "react";
import { omittedNote } from "../../case/case.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { type Checked, type CheckReport, checkReport } from "../../engine/report/check-report.ts";
import { useOmittedTools } from "../layout/scope.ts";
import { useResults } from "./results.ts";

/** The report on the open catalog, from the findings so far. It is never green for a part of a catalog. */
export function reportOf(
  checked: Checked<LocatedFinding>,
  omittedTools: number,
): CheckReport<LocatedFinding> {
  const report = checkReport({ ...checked, isPartial: omittedTools > 0 });
  if (omittedTools === 0) return report;
  const { state, text } = report.verdict;
  const note = omittedNote(omittedTools);
  return { ...report, verdict: { state: state === "ok" ? "unchecked" : state, text: `${text} ${note}` } };
}

export function useCheckReport(): CheckReport<LocatedFinding> {
  const { analysis, clients, tools } = useResults("analysis", "clients", "tools");
  const { findings } = analysis;
  const omitted = useOmittedTools();
  return useMemo(() => reportOf({ findings, clients, tools }, omitted), [findings, clients, tools, omitted]);
}
