import type { ReviewBaseline } from "../../case/case.ts";
import type { Review } from "../../engine/findings/review/types.ts";
import type { Origin } from "../../engine/formats/types.ts";
import { type ReviewReport, reviewReport } from "../../engine/report/review-report.ts";
import { converterLabel } from "../header/converters.ts";
import { runningVersions } from "../state/versions.ts";
import type { Sides } from "./useReview.ts";

/** The report that the command line would print for this review, with the names of its two sides. */
export function reportOf(
  review: Review,
  sides: Sides,
  baseline: ReviewBaseline,
  catalogName: string,
): ReviewReport & Origin {
  const { sdk, converter } = sides.after.setup;
  const other = baseline.kind === "catalog" ? baseline.name : converterLabel(baseline.converter);
  const [source, against] = sides.isCaptured ? [other, catalogName] : [catalogName, other];
  return {
    ...reviewReport({ ...review, against }),
    wiretypeVersion: runningVersions(sdk).wiretype,
    source,
    converter,
  };
}
