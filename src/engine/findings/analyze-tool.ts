import type { Tool } from "../catalog/types.ts";
import { blockersOf } from "../clients/blockers.ts";
import { DEFAULT_CLIENTS } from "../clients/ids.ts";
import { messageOf } from "../errors.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { prepareTool } from "../pipeline/prepare.ts";
import { TOO_DEEP } from "../schema/inlined.ts";
import { readingOf } from "../schema/reader.ts";
import { code } from "../text.ts";
import { clientFindings } from "./clients.ts";
import { conversionFindings } from "./conversion/index.ts";
import { largeIdFindings } from "./large-ids.ts";
import { compareFindings } from "./order.ts";
import { outputFindings } from "./results.ts";
import { sourceFindings } from "./source/index.ts";
import { stoppedReport } from "./stopped.ts";
import { ToolUnderTest } from "./tool-under-test.ts";
import type { AnalyzeOptions, ToolReport } from "./types.ts";

/** All findings of one tool, worst first. A tool that cannot be analysed gets a finding that says so. */
export async function analyzeTool(tool: Tool, options: AnalyzeOptions = {}): Promise<ToolReport> {
  const { converter, clients, ...pipelineOptions } = options;
  const prepared = await prepareTool(tool, getConverter(converter), pipelineOptions);
  try {
    return tooDeepReport(tool) ?? (await reportOn(new ToolUnderTest(prepared), clients));
  } catch (error) {
    return stoppedReport(tool.name, `the check of this tool failed: ${messageOf(error)}`);
  }
}

export async function reportOn(tested: ToolUnderTest, chosen = DEFAULT_CLIENTS): Promise<ToolReport> {
  const { tool, prepared } = tested;
  const clients = [...new Set(chosen)];
  const found = [
    ...(await sourceFindings(tested)),
    ...(await clientFindings(tested, clients)),
    ...(await outputFindings(prepared, clients)),
    ...(await largeIdFindings(tested, clients)),
  ];
  const inside = prepared.hosted?.inside;
  const findings = inside
    ? await (await import("./zod/index.ts")).zodFindings(tested, inside, found)
    : [...found, ...(await conversionFindings(tested))];
  findings.sort(compareFindings);
  const passages = await Promise.all(clients.map(prepared.routedToolFor));
  const blockers = passages.flatMap((passage) => (passage ? blockersOf(tool.name, passage.view) : []));
  const published = prepared.hosted?.published.inputSchema ?? null;
  return { tool: tool.name, findings, blockers, ...(published !== tool.inputSchema && { published }) };
}

/** Every rule follows `$ref`s, and would overflow the stack without naming a place. */
export function tooDeepReport(tool: Tool): ToolReport | undefined {
  for (const schema of ["input", "output"] as const) {
    const pointer = readingOf(tool[`${schema}Schema`] ?? true).inlined?.tooDeepAt;
    if (pointer === undefined) continue;
    return stoppedReport(tool.name, `${code(pointer)} ${TOO_DEEP}`, { schema, pointer });
  }
  return undefined;
}
