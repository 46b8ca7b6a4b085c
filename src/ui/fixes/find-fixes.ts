import type { CauseId } from "../../engine/causes/index.ts";
import { messageOf } from "../../engine/errors.ts";
import { stoppedReport } from "../../engine/findings/stopped.ts";
import { sweep, type Watch } from "../../engine/run/runner.ts";
import type { ToolFixResult } from "../../runtime/handlers/files.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { currentResults } from "../compute/results.ts";
import { background, foreground, WHOLE_CATALOG } from "../compute/workers.ts";
import { currentWork } from "../state/case-store.ts";

/** How long to search for patches. It is below the task's time limit, so that the patches found are kept. */
const SEARCH_MS = 25_000;
const TIME_LIMIT_MS = 30_000;

/** Tries the patches for one cause, or for all. True if they would change the catalog's text, also outside its tools. */
export async function findFixes(
  cause: CauseId | undefined,
  unsafe: boolean,
  watch: Watch<ToolFixResult>,
): Promise<boolean> {
  const { tools, setup, clients, analysis } = currentResults();
  if (!setup) return false;
  const fix = async (tool: ToolEntry, index: number): Promise<ToolFixResult> => {
    if (cause && analysis.byTool[index]?.every((finding) => finding.cause !== cause))
      return { tool, applied: [], left: [] };
    const request = { tool, setup, clients, cause, unsafe, timeLimit: SEARCH_MS };
    return background
      .request("fixTool", request, { signal: watch.signal, timeLimitMs: TIME_LIMIT_MS })
      .catch((error) => ({ tool, applied: [], left: stoppedReport(tool.name, messageOf(error)).findings }));
  };
  const results = await sweep(background, tools, fix, watch);
  if (results.some(({ applied }) => applied.length > 0)) return true;
  const text = currentWork().catalog;
  return text !== (await foreground.request("rewrite", { text, changed: [], cause }, WHOLE_CATALOG));
}
