import type { ClientId } from "../../engine/clients/ids.ts";
import type { Blocker } from "../../engine/clients/types.ts";
import { analyzeTool } from "../../engine/findings/analyze-tool.ts";
import type { ToolReview } from "../../engine/findings/review/types.ts";
import { shrinkFinding } from "../../engine/findings/shrink.ts";
import type { Finding, ToolReport } from "../../engine/findings/types.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import { fromEntry, toEntry } from "../entries.ts";
import type { CatalogSummary, Setup, Subject, ToolEntry } from "../messages.ts";
import { resolveSetup } from "../subjects.ts";
import { tasks } from "./tasks.ts";

export interface Audience {
  setup: Setup;
  clients: ClientId[];
}

export async function analyze({ tool, setup, clients }: Subject & Audience): Promise<ToolReport> {
  return analyzeTool(fromEntry(tool), { ...(await resolveSetup(setup)), clients });
}

export async function combine({
  catalog,
  reports,
  setup,
  clients,
}: Audience & { catalog: CatalogSummary; reports: ToolReport[] }): Promise<{
  findings: Finding[];
  blockers: Blocker[];
}> {
  const whole = await tasks.checkWhole({
    catalog,
    setup,
    clients,
    published: reports.map((each) => each.published),
  });
  return {
    findings: [...whole.findings, ...reports.flatMap(({ findings }) => findings)],
    blockers: [...reports.flatMap(({ blockers }) => blockers), ...whole.blockers],
  };
}

export interface ReviewSide extends Subject {
  /** What the tool's server really listed, in place of a converter's result. */
  captured?: ToolEntry;
}

export function review(
  params: Audience & { before: ReviewSide | null; after: ReviewSide | null },
): Promise<ToolReview> {
  return tasks.reviewTool(params);
}

export async function shrink({
  tool,
  finding,
  setup,
  clients,
}: Subject & Audience & { finding: Finding }): Promise<{ tool: ToolEntry; witness: JsonObject | null }> {
  const least = await shrinkFinding(fromEntry(tool), finding, { ...(await resolveSetup(setup)), clients });
  return { tool: toEntry(least.tool), witness: least.witness };
}
