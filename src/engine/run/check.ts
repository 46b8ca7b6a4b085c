import type { LocatedFinding, ToolReport } from "../findings/types.ts";
import { groupBy, isAmong } from "../lists.ts";
import { checkTool } from "./check-tool.ts";
import {
  type CheckScope,
  type Runner,
  sweep,
  type TaskPayload,
  type Watch,
  type WholeReport,
  type WholeTask,
} from "./runner.ts";

export type CatalogTask<C extends TaskPayload> = Pick<WholeTask<C>, "catalog" | "setup">;

interface CheckRequest<C extends TaskPayload> extends CatalogTask<C>, CheckScope {
  /** The names of the tools to check. Absent means all tools. */
  only?: readonly string[];
}

/** Checks a catalog. Findings about the whole catalog come first, then each tool's in catalog order. */
export async function check<C extends TaskPayload>(
  runner: Runner<C>,
  { catalog, setup, clients, only, skipsAdvice }: CheckRequest<C>,
  watch: Watch<ToolReport> = {},
): Promise<WholeReport> {
  const recorded = groupBy(catalog.exchanges ?? [], ({ tool }) => tool);
  const checkChosen = async (tool: C["tool"]): Promise<ToolReport> => {
    if (!isAmong(only, tool.name)) return { tool: tool.name, findings: [], blockers: [] };
    const report = await checkTool(runner, { tool, setup, clients, skipsAdvice }, watch.signal);
    const own = recorded.get(tool.name);
    if (!own) return report;
    const { checkRecorded, withRecorded } = await import("./check-recorded.ts");
    return withRecorded(report, await checkRecorded(runner, { tool, setup, clients }, own, watch.signal));
  };
  const reports = await sweep(runner, catalog.tools, checkChosen, watch);
  const published = reports.map((report) => report.published);
  const whole = await checkList(runner, { catalog, setup, clients, published }, watch.signal);
  return {
    findings: [
      ...whole.findings.filter(({ tool }) => tool === "" || isAmong(only, tool)),
      ...reports.flatMap(({ findings }, toolIndex) => findings.map((each) => ({ ...each, toolIndex }))),
    ],
    blockers: [...reports.flatMap(({ blockers }) => blockers), ...whole.blockers],
    shadowed: whole.shadowed,
    clients: whole.clients,
  };
}

/** Runs the checks that need the whole catalog. They need no recorded value, so a log's exchanges are not sent. */
export function checkList<C extends TaskPayload>(
  runner: Runner<C>,
  { catalog: { exchanges = [], ...catalog }, ...task }: WholeTask<C>,
  signal?: AbortSignal,
): Promise<WholeReport> {
  const listed = new Set(catalog.tools.map(({ name }) => name));
  const unlisted = exchanges.flatMap(({ tool, result }) =>
    result && !result.value.isError && !listed.has(tool) ? tool : [],
  );
  return runner.run("checkWhole", { ...task, catalog, unlisted }, signal);
}

/** Each tool's findings, in catalog order. A finding about a name goes to every tool that has the name. */
export function findingsByTool(
  tools: readonly TaskPayload["tool"][],
  findings: readonly LocatedFinding[],
): LocatedFinding[][] {
  const byTool = tools.map((): LocatedFinding[] => []);
  for (const finding of findings) {
    if (finding.toolIndex !== undefined) byTool[finding.toolIndex]?.push(finding);
    else
      for (const [index, { name }] of tools.entries())
        if (name === finding.tool) byTool[index]?.push(finding);
  }
  return byTool;
}
