import type { ReviewBaseline } from "../../case/case.ts";
import { runningVersions } from "../../case/versions.ts";
import type { Tool } from "../../engine/catalog/types.ts";
import { withInside } from "../../engine/findings/review/inside.ts";
import type { ToolReview } from "../../engine/findings/review/types.ts";
import type { Origin } from "../../engine/formats/types.ts";
import { type ReviewReport, reviewReport } from "../../engine/report/review-report.ts";
import { check } from "../../engine/run/check.ts";
import { review } from "../../engine/run/review.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { CatalogSummary, Setup } from "../../runtime/messages.ts";
import { setupFor, useResults } from "../compute/results.ts";
import { type RunState, useRun } from "../compute/tasks.ts";
import { background, readCatalogText } from "../compute/workers.ts";
import { converterLabel } from "../header/converters.ts";
import { useOmitted } from "../layout/scope.ts";
import { currentSelection, useWork } from "../state/case-store.ts";

type Side = { catalog: CatalogSummary; setup: Setup };

export interface Reviewed {
  before: Side;
  after: Side;
  /** True if `after` is what a server listed for the open catalog. */
  isCaptured: boolean;
  /** The report that the command line would print, with the names of the two sides. */
  report: ReviewReport & Origin;
}

export function useReview(baseline: ReviewBaseline, isWanted: boolean): RunState<ToolReview, Reviewed> {
  const { catalogName } = useWork("catalogName");
  const { catalog, setup, clients, own, observed } = useResults(
    "catalog",
    "setup",
    "clients",
    "own",
    "observed",
  );
  const omitted = useOmitted();
  return useRun<ToolReview, Reviewed>(
    async (watch) => {
      if (!isWanted) return undefined;
      const isCatalog = baseline.kind === "catalog";
      const earlier = isCatalog ? setup : setup && setupFor(setup, baseline.converter, own.ran);
      if (!setup || !earlier) throw new Error("Both versions must run first: under Own code, press Run.");
      if (catalog.problem) throw new Error(catalog.problem.message);
      if (!catalog.current || !catalog.summary) return undefined;
      const read = isCatalog ? await readCatalogText(baseline.catalog) : undefined;
      if (read?.ok === false) throw new Error(read.problem.message);

      const otherName = isCatalog ? baseline.name : converterLabel(baseline.converter);
      const open = { catalog: catalog.summary, setup };
      const other = { catalog: read?.value ?? catalog.summary, setup: earlier };
      const isCaptured = isCatalog && baseline.relation === "published";
      // A captured list is compared with its source as it is.
      const converter = isCaptured ? "none" : setup.converter;
      // The other catalog has no running server, so both are compared as published.
      if (isCatalog) open.setup = other.setup = { ...setup, converter, serverKey: undefined };
      const [before, after] = isCaptured ? [open, other] : [other, open];
      const [against, source] = isCaptured ? [catalogName, otherName] : [otherName, catalogName];
      let found = await review(background, { before, after, isCaptured, clients }, watch);
      if (setup.serverKey && isCatalog && !isCaptured) {
        const { findings } = await check(background, { ...open, setup, clients }, { signal: watch.signal });
        const toolsOf = (side: Side): Tool[] => side.catalog.tools.map(fromEntry);
        found = withInside(found, findings, toolsOf(before), toolsOf(after), observed);
      }
      const wiretypeVersion = runningVersions(currentSelection()).wiretype;
      const origin = { wiretypeVersion, source, converter: after.setup.converter };
      const report = { ...reviewReport({ ...found, against, ...omitted }), ...origin };
      return { before, after, isCaptured, report };
    },
    [isWanted, baseline, catalogName, catalog, setup, clients, own.ran, observed, omitted],
  );
}
