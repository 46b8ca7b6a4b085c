import { useMemo } from "react";
import type { ReviewBaseline } from "../../case/case.ts";
import type { Review, ToolReview } from "../../engine/findings/review/types.ts";
import type { Origin } from "../../engine/formats/types.ts";
import { type ReviewReport, reviewReport } from "../../engine/report/review-report.ts";
import { review } from "../../engine/run/review.ts";
import type { CatalogSummary, Setup } from "../../runtime/messages.ts";
import { useResults } from "../compute/results.ts";
import { setupFor } from "../compute/setup.ts";
import { type RunState, useRun } from "../compute/useRun.ts";
import { useTask } from "../compute/useTask.ts";
import { background, WHOLE_CATALOG } from "../compute/workers.ts";
import { converterLabel } from "../header/converters.ts";
import { currentSelection, useWork } from "../state/case-store.ts";
import { runningVersions } from "../state/versions.ts";

export type Sides = Record<"before" | "after", { catalog: CatalogSummary; setup: Setup }> & {
  isCaptured?: boolean;
};

/** The report that the command line would print for a review, with the names of its two sides. */
export type NamedReport = ReviewReport & Origin;

interface ReviewState extends RunState<ToolReview, Review> {
  sides: Sides | undefined;
  report: NamedReport | undefined;
}

export function useReview(baseline: ReviewBaseline, isWanted: boolean): ReviewState {
  const { catalogName } = useWork("catalogName");
  const { catalog, setup, clients, own } = useResults("catalog", "setup", "clients", "own");
  const text = baseline.kind === "catalog" ? baseline.catalog : undefined;
  const read = useTask(
    (signal) => (text === undefined ? null : background.request("read", text, { ...WHOLE_CATALOG, signal })),
    [text],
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
    (watch) => (sides ? review(background, { ...sides, clients }, watch) : null),
    [sides, clients],
  );
  const otherName = baseline.kind === "catalog" ? baseline.name : converterLabel(baseline.converter);
  const report = useMemo((): NamedReport | undefined => {
    if (!run.whole || !sides) return undefined;
    const { converter } = sides.after.setup;
    const [source, against] = sides.isCaptured ? [otherName, catalogName] : [catalogName, otherName];
    const wiretypeVersion = runningVersions(currentSelection()).wiretype;
    return { ...reviewReport({ ...run.whole, against }), wiretypeVersion, source, converter };
  }, [run.whole, sides, otherName, catalogName]);
  const readProblem = catalog.problem ?? (read.value?.ok === false ? read.value.problem : undefined);
  const notRun = "Both versions must run first: under Own code, press Run.";
  return {
    ...run,
    sides,
    report,
    error: earlier ? (readProblem?.message ?? read.error ?? run.error) : notRun,
  };
}
