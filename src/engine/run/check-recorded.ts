import type { Exchange } from "../catalog/types.ts";
import { identityOf } from "../findings/identity.ts";
import { compareFindings } from "../findings/order.ts";
import { stoppedBy } from "../findings/stopped.ts";
import type { LocatedFinding, ToolReport } from "../findings/types.ts";
import { groupBy } from "../lists.ts";
import { type ClientSelection, type Runner, sweep, type TaskPayload, type ToolTask } from "./runner.ts";

/** The characters in one task, so that a long log fits the time limit and uses every worker. */
const BATCH_SIZE = 500_000;
/** What an exchange costs besides its text, in characters. */
const OVERHEAD = 2000;

/** The findings on a tool's recorded calls and results. Equal problems are one finding. */
export async function checkRecorded<C extends TaskPayload>(
  runner: Runner<C>,
  task: ToolTask<C> & ClientSelection,
  exchanges: readonly Exchange[],
  signal?: AbortSignal,
): Promise<LocatedFinding[]> {
  let size = 0;
  const batches = groupBy(exchanges, (exchange) => {
    size += OVERHEAD + JSON.stringify(exchange).length;
    return Math.floor(size / BATCH_SIZE);
  });
  const checkBatch = (batch: Exchange[]): Promise<LocatedFinding[]> =>
    runner
      .run("checkRecorded", { ...task, exchanges: batch }, signal)
      .catch((error) => stoppedBy(task.tool.name, error, "some recorded calls").findings);
  const findings = (await sweep(runner, [...batches.values()], checkBatch, { signal })).flat();
  return [...groupBy(findings.sort(compareFindings), identityOf).values()].map(([first, ...rest]) => {
    if (!first.recorded) return first;
    const count = rest.reduce((sum, { recorded }) => sum + (recorded?.count ?? 0), first.recorded.count);
    return { ...first, recorded: { ...first.recorded, count } };
  });
}

/** Adds recorded findings to a report. Where the schema alone shows the problem, that one stays: it may have a fix. */
export function withRecorded(report: ToolReport, recorded: LocatedFinding[]): ToolReport {
  const known = new Set(report.findings.map(identityOf));
  const all = [...report.findings, ...recorded.filter((each) => !known.has(identityOf(each)))];
  return { ...report, findings: all.sort(compareFindings) };
}
