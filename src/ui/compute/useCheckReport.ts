import { useMemo } from "react";
import { omittedNote } from "../../case/case.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { type CheckReport, checkReport } from "../../engine/report/check-report.ts";
import { useOmittedTools } from "../layout/scope.ts";
import { type Results, useResults } from "./results.ts";

/** The report on the open catalog, from the findings so far. It is never green for a part of a catalog. */
export function reportOf(
  { analysis: { findings }, clients, tools }: Pick<Results, "analysis" | "clients" | "tools">,
  omittedTools: number,
): CheckReport<LocatedFinding> {
  const report = checkReport({ findings, clients, tools });
  if (omittedTools === 0) return report;
  const { state, text } = report.verdict;
  const note = omittedNote(omittedTools);
  return { ...report, verdict: { state: state === "ok" ? "unchecked" : state, text: `${text} ${note}` } };
}

export function useCheckReport(): CheckReport<LocatedFinding> {
  const results = useResults("analysis", "clients", "tools");
  const omitted = useOmittedTools();
  return useMemo(() => reportOf(results, omitted), [results, omitted]);
}
