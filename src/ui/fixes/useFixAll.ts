import type { CauseId } from "../../engine/causes/index.ts";
import { messageOf } from "../../engine/errors.ts";
import { stoppedReport } from "../../engine/findings/stopped.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { sweep } from "../../engine/run/runner.ts";
import type { ToolFixResult } from "../../runtime/handlers/files.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { currentResults, useResults } from "../compute/results.ts";
import { type RunState, useRun } from "../compute/useRun.ts";
import { background, foreground, WHOLE_CATALOG } from "../compute/workers.ts";
import { currentWork } from "../state/case-store.ts";
import type { Changed } from "./apply.ts";

/** How long to search for patches. It is below the task's time limit, so that the patches found are kept. */
const SEARCH_MS = 25_000;
const TIME_LIMIT_MS = 30_000;

interface FixAllState extends Pick<RunState<unknown, unknown>, "done" | "total" | "pending" | "error"> {
  changed: Changed;
  patches: ToolFixResult["applied"];
  left: LocatedFinding[];
  /** Whether the fixes change the catalog's text; false while searching. A fix outside the tools counts too. */
  changesText: boolean;
}

/** Tries the patches for one cause, or for all, on the open catalog. Nothing is applied yet. */
export function useFixAll(cause: CauseId | undefined, unsafe: boolean): FixAllState {
  const { tools, setup, clients } = useResults("tools", "setup", "clients");
  const { results, whole, ...progress } = useRun<ToolFixResult, boolean>(
    async (watch) => {
      if (!setup) return false;
      const { signal } = watch;
      const { byTool } = currentResults().analysis;
      const fix = async (tool: ToolEntry, index: number): Promise<ToolFixResult> => {
        if (cause && byTool[index]?.every((finding) => finding.cause !== cause))
          return { tool, applied: [], left: [] };
        const request = { tool, setup, clients, cause, unsafe, timeLimit: SEARCH_MS };
        return background
          .request("fixTool", request, { signal, timeLimitMs: TIME_LIMIT_MS })
          .catch((error) => unfixed(tool, messageOf(error)));
      };
      const changed = changedIn(await sweep(background, tools, fix, watch));
      if (changed.length > 0) return true;
      const text = currentWork().catalog;
      return text !== (await foreground.request("rewrite", { text, changed, cause }, WHOLE_CATALOG));
    },
    [tools, setup, clients, cause, unsafe],
  );
  return {
    ...progress,
    changed: changedIn(results),
    patches: results.flatMap((fix) => fix?.applied ?? []),
    left: results.flatMap((fix, toolIndex) => fix?.left.map((finding) => ({ ...finding, toolIndex })) ?? []),
    changesText: whole === true,
  };
}

function changedIn(fixes: (ToolFixResult | undefined)[]): Changed {
  return fixes.flatMap((fix, index): Changed => (fix?.applied.length ? [[index, fix.tool]] : []));
}

function unfixed(tool: ToolEntry, reason: string): ToolFixResult {
  return { tool, applied: [], left: stoppedReport(tool.name, reason).findings };
}
