import { useCallback, useMemo } from "react";
import type { ReviewBaseline } from "../../case/case.ts";
import type { Review, ToolReview } from "../../engine/findings/review/types.ts";
import { review } from "../../engine/run/review.ts";
import type { CatalogSummary, Setup } from "../../runtime/messages.ts";
import { useResults } from "../compute/results.ts";
import { setupFor } from "../compute/setup.ts";
import { type RunState, useRun } from "../compute/useRun.ts";
import { useTask } from "../compute/useTask.ts";
import { background, WHOLE_CATALOG } from "../compute/workers.ts";

export type Sides = Record<"before" | "after", { catalog: CatalogSummary; setup: Setup }> & {
  isCaptured?: boolean;
};

export interface ReviewState extends RunState<ToolReview, Review> {
  sides: Sides | undefined;
}

export function useReview(baseline: ReviewBaseline, isWanted: boolean): ReviewState {
  const { catalog, setup, clients, own } = useResults("catalog", "setup", "clients", "own");
  const text = baseline.kind === "catalog" ? baseline.catalog : undefined;
  const read = useTask(
    useCallback(
      (signal) =>
        text === undefined ? null : background.request("read", text, { ...WHOLE_CATALOG, signal }),
      [text],
    ),
  );
  const other = read.value?.ok && !read.pending ? read.value.value : undefined;
  const converter = baseline.kind === "converter" ? baseline.converter : undefined;
  const isCaptured = baseline.kind === "catalog" && baseline.relation === "published";
  const earlier = useMemo(
    () => (setup && converter ? setupFor(setup, converter, own.ran) : setup),
    [setup, converter, own.ran],
  );

  const sides = useMemo((): Sides | undefined => {
    const open = catalog.current ? catalog.summary : undefined;
    const old = converter ? open : other;
    if (!isWanted || !setup || !earlier || !open || !old) return undefined;
    if (!isCaptured) return { before: { catalog: old, setup: earlier }, after: { catalog: open, setup } };
    const verbatim: Setup = { ...setup, converter: "none" };
    return {
      before: { catalog: open, setup: verbatim },
      after: { catalog: old, setup: verbatim },
      isCaptured,
    };
  }, [isWanted, catalog, other, converter, isCaptured, setup, earlier]);

  const run = useRun<ToolReview, Review>(
    useCallback(
      (watch) => (sides ? review(background, { ...sides, clients }, watch) : null),
      [sides, clients],
    ),
  );
  const readProblem = catalog.problem ?? (read.value?.ok === false ? read.value.problem : undefined);
  const notRun = "Both versions must run first: under Own code, press Run.";
  return { ...run, sides, error: earlier ? (readProblem?.message ?? read.error ?? run.error) : notRun };
}
