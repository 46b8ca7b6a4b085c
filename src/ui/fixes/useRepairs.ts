import { useCallback } from "react";
import type { CauseId } from "../../engine/causes/index.ts";
import { messageOf } from "../../engine/errors.ts";
import { stoppedReport } from "../../engine/findings/stopped.ts";
import type { LocatedFinding } from "../../engine/findings/types.ts";
import { sweep } from "../../engine/run/runner.ts";
import type { Repair } from "../../runtime/handlers/files.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { currentResults, useResults } from "../compute/results.ts";
import { type RunState, useRun } from "../compute/useRun.ts";
import { background, foreground, WHOLE_CATALOG } from "../compute/workers.ts";
import { currentWork } from "../state/case-store.ts";

/** Each patch is tried by analysing the tool again. The search stops first, and keeps what it has achieved. */
const SEARCH_MS = 25_000;
const TIME_LIMIT_MS = 30_000;

export type Changed = [index: number, tool: ToolEntry][];

interface Repairs extends Pick<RunState<unknown, unknown>, "done" | "total" | "pending" | "error"> {
  changed: Changed;
  patches: Repair["applied"];
  left: { finding: LocatedFinding; reason: string }[];
  /** False until all is tried. It may hold with no tool changed, since the list's own members are mended too. */
  changesText: boolean;
}

/** Tries the patches for one cause, or for all, on the open catalog. Nothing is applied yet. */
export function useRepairs(cause: CauseId | undefined): Repairs {
  const { tools, setup, clients } = useResults("tools", "setup", "clients");
  const { results, whole, ...progress } = useRun<Repair, boolean>(
    useCallback(
      async (watch) => {
        if (!setup) return false;
        const { signal } = watch;
        const { byTool } = currentResults().analysis;
        const repair = async (tool: ToolEntry, index: number): Promise<Repair> => {
          if (cause && byTool[index]?.every((finding) => finding.cause !== cause))
            return { tool, applied: [], left: [] };
          const request = { tool, setup, clients, cause, timeLimit: SEARCH_MS };
          return background
            .request("fixTool", request, { signal, timeLimitMs: TIME_LIMIT_MS })
            .catch((error) => unrepaired(tool, messageOf(error)));
        };
        const changed = changedIn(await sweep(background, tools, repair, watch));
        if (changed.length > 0) return true;
        const text = currentWork().catalog;
        return text !== (await foreground.request("rewrite", { text, changed, cause }, WHOLE_CATALOG));
      },
      [tools, setup, clients, cause],
    ),
  );
  return {
    ...progress,
    changed: changedIn(results),
    patches: results.flatMap((repair) => repair?.applied ?? []),
    left: results.flatMap(
      (repair, toolIndex) =>
        repair?.left.map(({ finding, reason }) => ({ finding: { ...finding, toolIndex }, reason })) ?? [],
    ),
    changesText: whole === true,
  };
}

function changedIn(repairs: (Repair | undefined)[]): Changed {
  return repairs.flatMap((repair, index): Changed => (repair?.applied.length ? [[index, repair.tool]] : []));
}

function unrepaired(tool: ToolEntry, reason: string): Repair {
  const { findings } = stoppedReport(tool.name, reason);
  return { tool, applied: [], left: findings.map((finding) => ({ finding, reason })) };
}
