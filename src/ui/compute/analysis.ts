import { Lru } from "../../engine/cache/lru.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import { stoppedReport } from "../../engine/findings/stopped.ts";
import type { Finding, ToolReport } from "../../engine/findings/types.ts";
import type { Setup, ToolEntry } from "../../runtime/messages.ts";
import { follow } from "./follow.ts";
import { type Analysis, currentResults, NO_ANALYSIS } from "./results.ts";
import { keyOf } from "./setup.ts";
import { type Job, sweep } from "./sweep.ts";
import { background, WHOLE_CATALOG } from "./workers.ts";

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
export function followAnalysis(): void {
  follow(
    (_, { catalog, setup, clients, settled }) => ({ catalog, setup, clients, settled }),
    async ({ catalog: { summary, current, problem }, setup, clients, settled }, publish, signal) => {
      if (!summary || problem || !setup || !settled) return publish({ analysis: NO_ANALYSIS });
      if (!current) return publish({ analysis: { ...currentResults().analysis, complete: false } });

      const reports = (await sweep(analysisJobs(summary.tools, setup, clients), reportCache, {
        signal,
        wanted: () => currentResults().toolIndex,
        onProgress: (results) => publish({ analysis: analysisOf(results) }),
      })) as ToolReport[];
      const params = { catalog: summary, reports, setup, clients };
      const whole = await background
        .request("combine", params, { ...WHOLE_CATALOG, signal })
        .catch(() => null);
      if (whole) publish({ analysis: analysisOf(reports, whole) });
    },
  );
}

function analysisOf(
  results: (ToolReport | undefined)[],
  whole?: Pick<ToolReport, "findings" | "blockers">,
): Analysis {
  const reports = results.filter((report) => report !== undefined);
  const own = reports.flatMap(({ findings }) => findings);
  // Those of the whole catalog come first.
  const ofCatalog = whole?.findings.slice(0, whole.findings.length - own.length) ?? [];
  const named = (tool: string): Finding[] => ofCatalog.filter((finding) => finding.tool === tool);
  return {
    findings: [...ofCatalog, ...own],
    byTool: results.map((report) => report && [...named(report.tool), ...report.findings]),
    ofCatalog: new Set(ofCatalog),
    blockers: whole?.blockers ?? reports.flatMap(({ blockers }) => blockers),
    done: reports.length,
    total: results.length,
    complete: whole !== undefined,
  };
}
