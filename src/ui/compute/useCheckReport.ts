import { useMemo } from "react";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { type CheckReport, checkReport } from "../../engine/report/check-report.ts";
import { useOmitted } from "../layout/scope.ts";
import { useResults } from "./results.ts";

/** The report on the open catalog, from the findings so far. */
export function useCheckReport(): CheckReport<LocatedFinding> {
  const { analysis, catalog, clients, tools } = useResults("analysis", "catalog", "clients", "tools");
  const { findings } = analysis;
  const omitted = useOmitted();
  return useMemo(
    () => checkReport({ findings, clients, tools, ...omitted, catalog: catalog.summary }),
    [findings, clients, tools, omitted, catalog.summary],
  );
}
