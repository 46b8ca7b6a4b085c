import { canFix } from "../causes/index.ts";
import type { Finding, ToolReport } from "../findings/types.ts";
import { groupBy } from "../lists.ts";
import { groupCauses } from "../report/causes.ts";
import type { ClientSelection, Runner, TaskPayload, ToolTask } from "./runner.ts";

/** Tries the fixes of each cause only in the tool that a report shows for it. The other findings are marked. */
export async function addSampledAdvice<C extends TaskPayload>(
  runner: Runner<C>,
  reports: ToolReport[],
  taskAt: (toolIndex: number) => ToolTask<C> & ClientSelection,
  signal?: AbortSignal,
): Promise<void> {
  const isProblem = ({ severity }: Finding): boolean => severity !== "info";
  const marked = (finding: Finding): Finding =>
    isProblem(finding) && canFix(finding.cause) ? { ...finding, noFix: { reason: "skipped" } } : finding;
  for (const [index, report] of reports.entries())
    reports[index] = { ...report, findings: report.findings.map(marked) };
  const problems = reports.flatMap(({ findings }, toolIndex) =>
    findings.filter(isProblem).map((finding) => ({ ...finding, toolIndex })),
  );
  const fixable = groupCauses(problems).filter(({ id }) => canFix(id));
  const byTool = groupBy(fixable, ({ lead }) => problems[lead]?.toolIndex ?? 0);
  const advise = async ([toolIndex, shown]: [number, typeof fixable]): Promise<void> => {
    const report = reports[toolIndex] as ToolReport;
    const params = { ...taskAt(toolIndex), findings: report.findings, causes: shown.map(({ id }) => id) };
    // After a time-out, the findings stay marked as skipped.
    const findings = await runner.run("adviseTool", params, signal).catch(() => report.findings);
    reports[toolIndex] = { ...report, findings };
  };
  await Promise.all([...byTool].map(advise));
}
