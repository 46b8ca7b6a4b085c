import { useCallback, useMemo } from "react";
import type { ReviewBaseline } from "../../case/case.ts";
import { Lru } from "../../engine/cache/lru.ts";
import type { ToolReview } from "../../engine/findings/review/types.ts";
import { stoppedReport, stoppedReview } from "../../engine/findings/stopped.ts";
import type { ReviewSide } from "../../runtime/handlers/reports.ts";
import type { Setup, ToolEntry } from "../../runtime/messages.ts";
import { useResults } from "../compute/results.ts";
import { keyOf, setupFor } from "../compute/setup.ts";
import type { Job } from "../compute/sweep.ts";
import { type Sweep, useSweep } from "../compute/useSweep.ts";
import { useTask } from "../compute/useTask.ts";
import { background, WHOLE_CATALOG } from "../compute/workers.ts";

type Pair = { before: ReviewSide | null; after: ReviewSide | null };

const reviews = new Lru<string, ToolReview>(10_000);
const TIME_LIMIT_MS = 16_000;

interface Review extends Sweep<ToolReview> {
  /** The tool that each side lists, in the order of the results. */
  pairs: Record<keyof Pair, ToolEntry | undefined>[];
  /** Why the review cannot start. */
  obstacle: string | undefined;
}

export function useReview(baseline: ReviewBaseline): Review {
  const { tools, setup, clients, own } = useResults("tools", "setup", "clients", "own");
  const text = baseline.kind === "catalog" ? baseline.catalog : undefined;
  const other = useTask(
    useCallback(
      (signal) =>
        text === undefined ? null : background.request("read", text, { ...WHOLE_CATALOG, signal }),
      [text],
    ),
  );
  const otherTools = other.value?.ok ? other.value.value.tools : undefined;
  const converter = baseline.kind === "converter" ? baseline.converter : undefined;
  const isCaptured = baseline.kind === "catalog" && baseline.relation === "published";
  const earlier = useMemo(
    () => (setup && converter ? setupFor(setup, converter, own.ran) : setup),
    [setup, converter, own.ran],
  );

  const pairs = useMemo((): Pair[] => {
    const others = converter ? tools : otherTools;
    if (!setup || !earlier || !others) return [];
    return isCaptured ? againstCaptured(tools, others, setup) : pairByName(others, earlier, tools, setup);
  }, [tools, otherTools, converter, isCaptured, setup, earlier]);

  const jobs = useMemo((): Job<ToolReview>[] => {
    if (!setup) return [];
    const key = keyOf(earlier, setup, clients, isCaptured);
    return pairs.map(({ before, after }) => {
      const tool = (after ?? before)?.tool.name ?? "";
      return {
        key: [key, before?.tool.key, after?.tool.key, after?.captured?.key].join(" "),
        run: (signal) =>
          background.request(
            "review",
            { before, after, setup, clients },
            { signal, timeLimitMs: TIME_LIMIT_MS },
          ),
        stopped: (reason) => stoppedReview(stoppedReport(tool, reason)),
      };
    });
  }, [pairs, isCaptured, setup, earlier, clients]);

  const unread = other.value?.ok === false ? other.value.problem.message : other.error;
  return {
    ...useSweep(jobs, reviews),
    pairs: pairs.map(({ before, after }) => ({
      before: before?.tool,
      after: after?.captured ?? after?.tool,
    })),
    obstacle: earlier ? unread : "Both versions must run first: under Own code, press “Compare A with B”.",
  };
}

function pairByName(old: ToolEntry[], oldSetup: Setup, current: ToolEntry[], setup: Setup): Pair[] {
  const [before, after] = [old, current].map((tools) => new Map(tools.map((tool) => [tool.name, tool])));
  const side = (tool: ToolEntry | undefined, its: Setup): ReviewSide | null =>
    tool ? { tool, setup: its } : null;
  const names = new Set([...current, ...old].map(({ name }) => name));
  return [...names].map((name) => ({
    before: side(before?.get(name), oldSetup),
    after: side(after?.get(name), setup),
  }));
}

/** The source as it is, against the same source as its server really lists it. */
function againstCaptured(source: ToolEntry[], captured: ToolEntry[], setup: Setup): Pair[] {
  const verbatim: Setup = { ...setup, converter: "none" };
  return pairByName(source, verbatim, captured, verbatim).map(({ before, after }) => ({
    before,
    after: before && after ? { ...before, captured: after.tool } : after,
  }));
}
