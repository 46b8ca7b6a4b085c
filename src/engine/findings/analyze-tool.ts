import type { Tool } from "../catalog/types.ts";
import { blockersOf } from "../clients/blockers.ts";
import { DEFAULT_CLIENTS } from "../clients/ids.ts";
import { messageOf, StoppedError } from "../errors.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { isUnlisted } from "../hosts/observed/types.ts";
import { prepareTool } from "../pipeline/prepare.ts";
import type { PreparedTool } from "../pipeline/types.ts";
import { TOO_DEEP } from "../schema/inlined.ts";
import { readingOf } from "../schema/reader.ts";
import { code } from "../text.ts";
import { clientFindings } from "./clients.ts";
import { conversionFindings } from "./conversion/index.ts";
import { largeIdFindings } from "./large-ids.ts";
import { compareFindings } from "./order.ts";
import { outputFindings } from "./results.ts";
import { sourceFindings } from "./source/index.ts";
import { stoppedReport, unlistedReport } from "./stopped.ts";
import { ToolUnderTest } from "./tool-under-test.ts";
import type { AnalyzeOptions, CheckStep, ToolReport } from "./types.ts";

/** All findings of one tool, or of one step, worst first. A tool that cannot be checked gets a finding that says so. */
export async function analyzeTool(
  tool: Tool,
  options: AnalyzeOptions = {},
  step?: CheckStep,
): Promise<ToolReport> {
  const { converter, clients, ...pipelineOptions } = options;
  const chosen = getConverter(step === "read-source" ? "none" : converter);
  return analyzePrepared(await prepareTool(tool, chosen, pipelineOptions), clients, step);
}

/** The same, for a tool that is already converted. */
export async function analyzePrepared(
  prepared: PreparedTool,
  clients: AnalyzeOptions["clients"],
  step?: CheckStep,
): Promise<ToolReport> {
  const { tool } = prepared;
  if (!prepared.hosted && isUnlisted(tool)) return unlistedReport(tool.name);
  try {
    const tooDeep = tooDeepReport(tool);
    if (tooDeep) return tooDeep;
    const tested = new ToolUnderTest(prepared);
    tested.triesValues = !step?.startsWith("read-");
    return await reportOn(tested, clients, step);
  } catch (error) {
    // Rethrow, so that the caller can retry the check, perhaps step by step.
    if (error instanceof StoppedError) throw error;
    return stoppedReport(tool.name, `the check of this tool failed: ${messageOf(error)}`);
  }
}

/** Runs all checks, or one step of them, on a tool that is already converted. */
export async function reportOn(
  tested: ToolUnderTest,
  chosen = DEFAULT_CLIENTS,
  step?: CheckStep,
): Promise<ToolReport> {
  const { tool, prepared } = tested;
  const clients = step === "read-source" ? [] : [...new Set(chosen)];
  const runs = (part: CheckStep): boolean => step?.endsWith(part) ?? true;
  const inside = prepared.hosted?.inside;
  const found = [
    ...(runs("source") ? await sourceFindings(tested) : []),
    ...(runs("clients") ? await clientFindings(tested, clients) : []),
    ...(runs("results") ? await outputFindings(prepared, clients) : []),
    ...(runs("clients") ? await largeIdFindings(tested, clients) : []),
    ...(runs("conversion") && !inside ? await conversionFindings(tested) : []),
  ];
  const findings =
    inside && runs("conversion")
      ? await (await import("./zod/index.ts")).zodFindings(tested, inside, found)
      : found;
  findings.sort(compareFindings);
  const routedTools = await Promise.all(clients.map(prepared.routedToolFor));
  const blockers = routedTools.flatMap((routed) => (routed ? blockersOf(tool.name, routed.view) : []));
  const published = prepared.hosted?.published.inputSchema ?? null;
  return { tool: tool.name, findings, blockers, ...(published !== tool.inputSchema && { published }) };
}

/** A "not checked" report if `$ref`s nest too deeply, since the rules would overflow the stack on them. */
export function tooDeepReport(tool: Tool): ToolReport | undefined {
  for (const schema of ["input", "output"] as const) {
    const pointer = readingOf(tool[`${schema}Schema`] ?? true).inlined?.tooDeepAt;
    if (pointer === undefined) continue;
    return stoppedReport(tool.name, `${code(pointer)} ${TOO_DEEP}`, { schema, pointer });
  }
  return undefined;
}
