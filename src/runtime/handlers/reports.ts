import type { ClientId } from "../../engine/clients/ids.ts";
import type { Blocker } from "../../engine/clients/types.ts";
import { analyzeTool } from "../../engine/findings/analyze-tool.ts";
import { shrinkFinding } from "../../engine/findings/shrink.ts";
import type { Finding, ToolReport } from "../../engine/findings/types.ts";
import { capturedConverter } from "../../engine/hosts/converters/captured.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import { combineReports } from "../../engine/run/combine.ts";
import { reviewTool, type Side, type ToolReview } from "../../engine/run/review.ts";
import { fromEntry, toEntry } from "../entries.ts";
import type { CatalogSummary, Setup, Subject, ToolEntry } from "../messages.ts";
import { resolveSetup } from "../subjects.ts";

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
  const options = { ...(await resolveSetup(setup)), clients };
  return combineReports({ ...catalog, tools: catalog.tools.map(fromEntry) }, reports, options);
}

export interface ReviewSide extends Subject {
  /** What the tool's server really listed, in place of a converter's result. */
  captured?: ToolEntry;
}

export async function review({
  before,
  after,
  setup,
  clients,
}: Audience & { before: ReviewSide | null; after: ReviewSide | null }): Promise<ToolReview> {
  const options = { ...(await resolveSetup(setup)), clients };
  return reviewTool(before && (await toSide(before)), after && (await toSide(after)), options);
}

async function toSide({ tool, setup, captured }: ReviewSide): Promise<Side> {
  const converter = captured ? capturedConverter(fromEntry(captured)) : (await resolveSetup(setup)).converter;
  return { tool: fromEntry(tool), converter };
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
