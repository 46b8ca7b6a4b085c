import { useCallback, useMemo } from "react";
import { Lru } from "../../engine/cache/lru.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import type { Blocker } from "../../engine/clients/types.ts";
import { stoppedReport } from "../../engine/findings/stopped.ts";
import type { Finding, ToolReport } from "../../engine/findings/types.ts";
import type { CatalogSummary, Setup, ToolEntry } from "../../runtime/messages.ts";
import { keyOf } from "./setup.ts";
import { type Job, type Sweep, useSweep } from "./useSweep.ts";
import { useTask } from "./useTask.ts";
import { background, WHOLE_CATALOG } from "./workers.ts";

export interface Analysis extends Sweep<ToolReport> {
  findings: Finding[];
  /** For each tool in catalog order; undefined until it is analysed. */
  byTool: (Finding[] | undefined)[];
  blockers: Blocker[];
  complete: boolean;
}

export const reportCache = new Lru<string, ToolReport>(20_000);

export function analysisJobs(tools: ToolEntry[], setup: Setup, clients: ClientId[]): Job<ToolReport>[] {
  const key = keyOf(setup, clients);
  return tools.map((tool) => ({
    key: `${tool.key} ${key}`,
    run: (signal) => background.request("analyze", { tool, setup, clients }, { signal }),
    stopped: (reason) => stoppedReport(tool.name, reason),
  }));
}

/** Findings for every tool, the selected one first, and then those that only the whole catalog shows. */
export function useAnalysis(
  catalog: CatalogSummary | undefined,
  setup: Setup | null,
  clients: ClientId[],
  selected: number,
): Analysis {
  const jobs = useMemo(
    () => (catalog && setup ? analysisJobs(catalog.tools, setup, clients) : []),
    [catalog, setup, clients],
  );
  const sweep = useSweep(jobs, reportCache, selected);
  const finished = sweep.done === sweep.total ? (sweep.results as ToolReport[]) : null;

  const combined = useTask(
    useCallback(
      (signal) => {
        if (!finished || !catalog || !setup) return null;
        const params = { catalog, reports: finished, setup, clients };
        return background.request("combine", params, { ...WHOLE_CATALOG, signal });
      },
      [finished, catalog, setup, clients],
    ),
  );
  const whole = combined.pending ? undefined : combined.value;

  return useMemo(() => {
    const reports = sweep.results.filter((report) => report !== undefined);
    const findings = whole?.findings ?? reports.flatMap((report) => report.findings);
    const named = new Map<string, Finding[]>(reports.map(({ tool }) => [tool, []]));
    const byName = new Map<string, ToolReport[]>(reports.map(({ tool }) => [tool, []]));
    for (const report of reports) byName.get(report.tool)?.push(report);
    for (const finding of findings) named.get(finding.tool)?.push(finding);
    return {
      ...sweep,
      findings,
      byTool: sweep.results.map(
        (report) =>
          report && ownFindings(report, named.get(report.tool) ?? [], byName.get(report.tool) ?? []),
      ),
      blockers: whole?.blockers ?? reports.flatMap((report) => report.blockers),
      complete: whole !== undefined,
    };
  }, [sweep, whole]);
}

/** Findings know their tool by name. Where tools share one, each keeps its own findings and those of the name. */
function ownFindings(report: ToolReport, named: Finding[], namesakes: ToolReport[]): Finding[] {
  if (namesakes.length < 2) return named;
  const holds = ({ findings }: ToolReport, { rule, pointer, client }: Finding): boolean =>
    findings.some((each) => each.rule === rule && each.pointer === pointer && each.client === client);
  return named.filter(
    (finding) => holds(report, finding) || !namesakes.some((other) => holds(other, finding)),
  );
}
