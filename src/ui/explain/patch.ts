import type { ClientId } from "../../engine/clients/ids.ts";
import type { AppliedFix } from "../../engine/fixes/types.ts";
import { background, WHOLE_CATALOG } from "../compute/workers.ts";
import type { Changed } from "../fixes/apply.ts";
import type { Answer } from "./answer.ts";

export interface Patch {
  changed: Changed;
  applied: AppliedFix[];
}

/**
 * Fixes the most likely cause in every tool that matches the error, since each would give the same error.
 * Prefers a patch that does not change which calls the tool accepts. Null if there is no patch.
 */
export async function patchFor(
  { culprits, catalog, setup }: Answer,
  chosen: ClientId[],
  signal: AbortSignal,
): Promise<Patch | null> {
  const lead = culprits[0]?.finding;
  if (!lead || lead.step === "conversion") return null;
  const { cause } = lead;
  const clients = [...new Set([...chosen, lead.client ?? []].flat())];
  const options = { ...WHOLE_CATALOG, signal };
  const patch: Patch = { changed: [], applied: [] };
  const alike = culprits.filter(({ finding }) => finding.cause === cause);
  for (const index of new Set(alike.map(({ finding }) => finding.toolIndex ?? -1))) {
    const tool = catalog.tools[index];
    const request = tool && { tool, setup, clients, cause, unsafe: false };
    let repair = request && (await background.request("fixTool", request, options));
    if (request && !repair?.applied.length)
      repair = await background.request("fixTool", { ...request, unsafe: true }, options);
    if (!repair?.applied.length) continue;
    patch.changed.push([index, repair.tool]);
    patch.applied.push(...repair.applied);
  }
  return patch.changed.length > 0 ? patch : null;
}
