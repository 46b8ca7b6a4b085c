import type { LocatedFinding, ToolReport } from "../findings/types.ts";
import { isAmong } from "../lists.ts";
import { checkTool } from "./check-tool.ts";
import {
  type CatalogPayload,
  type CheckScope,
  type Runner,
  sweep,
  type TaskPayload,
  type Watch,
  type WholeReport,
} from "./runner.ts";

export interface CatalogTask<C extends TaskPayload> {
  catalog: CatalogPayload<C>;
  setup: C["setup"];
}

interface CheckRequest<C extends TaskPayload> extends CatalogTask<C>, CheckScope {
  /** The names of the tools to check. Absent means all tools. */
  only?: readonly string[];
  /** Tries the fixes of every error and warning, even in a large catalog. */
  triesAllFixes?: boolean;
}

/** Trying every fix can take several times as long as the check, so a larger catalog gets only a sample. */
const MAX_TOOLS_FOR_ALL_FIXES = 100;

/** Checks a catalog. Findings about the whole catalog come first, then each tool's in catalog order. */
export async function check<C extends TaskPayload>(
  runner: Runner<C>,
  { catalog, setup, clients, only, skipsAdvice, triesAllFixes }: CheckRequest<C>,
  watch: Watch<ToolReport> = {},
): Promise<WholeReport> {
  const { length } = catalog.tools.filter(({ name }) => isAmong(only, name));
  const samples = !skipsAdvice && !triesAllFixes && length > MAX_TOOLS_FOR_ALL_FIXES;
  const checkChosen = async (tool: C["tool"]): Promise<ToolReport> =>
    isAmong(only, tool.name)
      ? checkTool(runner, { tool, setup, clients, skipsAdvice: skipsAdvice || samples }, watch.signal)
      : { tool: tool.name, findings: [], blockers: [] };
  const reports = await sweep(runner, catalog.tools, checkChosen, watch);
  if (samples) {
    const { addSampledAdvice } = await import("./sampled-advice.ts");
    const taskAt = (index: number) => ({ tool: catalog.tools[index] as C["tool"], setup, clients });
    await addSampledAdvice(runner, reports, taskAt, watch.signal);
  }
  const published = reports.map((report) => report.published);
  const whole = await runner.run("checkWhole", { catalog, setup, clients, published }, watch.signal);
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
