import { bareId } from "../../engine/clients/ids.ts";
import { messageOf } from "../../engine/errors.ts";
import { identityOf } from "../../engine/findings/identity.ts";
import type { Finding, ToolReport } from "../../engine/findings/types.ts";
import { pick } from "../../engine/json/value.ts";
import { check, findingsByTool } from "../../engine/run/check.ts";
import { notify } from "../state/notices.ts";
import { addEffect } from "./effects.ts";
import { type Analysis, currentResults, NO_ANALYSIS } from "./results.ts";
import { type Progress, watchProgress } from "./tasks.ts";
import { background } from "./workers.ts";

/** Keeps `analysis` up to date: checks the selected tool, then the other tools, then the catalog as a whole. */
export function deriveAnalysis(): void {
  addEffect(
    (_, results) => pick(results, ["catalog", "setup", "clients", "hasFirstVerdict", "observed"]),
    async ({ catalog, setup, clients, hasFirstVerdict, observed }, publish, signal) => {
      const { summary, current, problem } = catalog;
      if (!summary || problem || !setup || !hasFirstVerdict) return publish({ analysis: NO_ANALYSIS });
      const total = summary.tools.length;
      // While an edit is being read, the old findings stay, so that the list does not flicker.
      if (!current) return publish({ analysis: { ...currentResults().analysis, complete: false } });
      publish({ analysis: { ...NO_ANALYSIS, total } });

      const watch = watchProgress<ToolReport>(signal, (progress) =>
        publish({ analysis: partialAnalysis(progress) }),
      );
      const wanted = (): number => currentResults().toolIndex;
      try {
        const report = await check(background, { catalog: summary, setup, clients }, { ...watch, wanted });
        const { blockers, shadowed } = report;
        const found = withoutRepeats(report.findings);
        // If the server does not start, the fault is not at a tool's line.
        const findings =
          observed && !currentResults().served?.failure
            ? (await import("../../engine/hosts/observed/part-at.ts")).withSites(found, observed)
            : found;
        watch.finish();
        const byTool = findingsByTool(summary.tools, findings);
        publish({ analysis: { findings, byTool, blockers, shadowed, done: total, total, complete: true } });
      } catch (error) {
        const message = `The catalog could not be checked as a whole. ${messageOf(error)}`;
        if (!signal.aborted) notify({ topic: "open", tone: "error", message });
      }
    },
  );
}

/** Leaves out a warning about older versions where one of them is checked too, and has the same problem. */
function withoutRepeats(findings: Finding[]): Finding[] {
  const keyOf = (each: Finding): string =>
    identityOf({ ...each, client: each.client && bareId(each.client) });
  const pinned = new Set(findings.filter((each) => !each.versions && each.client?.includes("@")).map(keyOf));
  return findings.filter((each) => !each.versions || !pinned.has(keyOf(each)));
}

function partialAnalysis({ results, done, total }: Progress<ToolReport>): Analysis {
  const byTool = results.map((report, toolIndex) => report?.findings.map((each) => ({ ...each, toolIndex })));
  const blockers = results.flatMap((report) => report?.blockers ?? []);
  const findings = byTool.flatMap((each) => each ?? []);
  return { ...NO_ANALYSIS, findings, byTool, blockers, done, total };
}
