import { type Cost, toolCost } from "../../engine/catalog/cost.ts";
import type { ClientId } from "../../engine/clients/ids.ts";
import { shrinkFinding } from "../../engine/findings/shrink.ts";
import type { Finding } from "../../engine/findings/types.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import { fromEntry, toEntry } from "../entries.ts";
import type { Setup, Subject, ToolEntry } from "../messages.ts";
import { resolveSetup } from "../subjects.ts";

export interface ClientSelection {
  setup: Setup;
  clients: ClientId[];
}

export async function shrink({
  tool,
  finding,
  setup,
  clients,
}: Subject & ClientSelection & { finding: Finding }): Promise<{
  tool: ToolEntry;
  witness: JsonObject | null;
}> {
  const least = await shrinkFinding(fromEntry(tool), finding, { ...(await resolveSetup(setup)), clients });
  return { tool: toEntry(least.tool), witness: least.witness };
}

export function costs(tools: ToolEntry[]): Cost[] {
  return tools.map((tool) => toolCost(fromEntry(tool)));
}
