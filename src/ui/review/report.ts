import type { ReviewBaseline } from "../../case/case.ts";
import { type Proof, proofOf } from "../../engine/findings/proof.ts";
import type { Review, ReviewItem } from "../../engine/findings/review/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { summarizeReview } from "../../engine/formats/review-summary.ts";
import type { Report, ReviewSummary } from "../../engine/formats/types.ts";
import { checkReport } from "../../engine/report/check-report.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { converterLabel } from "../header/converters.ts";
import { runningVersions } from "../state/versions.ts";
import type { Sides } from "./useReview.ts";

export type Row = ReviewItem & { proof?: Proof<ToolEntry> };

/** A review as the command line reports it, and the row behind each of its findings. */
export interface ShownReview {
  report: Report;
  summary: ReviewSummary;
  rowOf(finding: Finding): Row;
}

export function shownReview(
  review: Review,
  sides: Sides,
  baseline: ReviewBaseline,
  catalogName: string,
): ShownReview {
  const { before, after } = sides;
  const rows = new Map<Finding, Row>();
  const listOf = (list: "broke" | "fixed", all: Finding[]): Finding[] => {
    const ofTools = review.tools.flatMap((tool, index) =>
      tool[list].map((row) => {
        const proof = proofOf(after.catalog.tools, {
          kind: "review",
          row,
          index,
          earlier: before.catalog.tools,
        });
        rows.set(row.finding, { ...row, proof });
        return row.finding;
      }),
    );
    // Those of the catalog as a whole come first.
    return [...all.slice(0, all.length - ofTools.length), ...ofTools];
  };
  const [findings, fixed] = [listOf("broke", review.findings), listOf("fixed", review.fixed)];
  const other = baseline.kind === "catalog" ? baseline.name : converterLabel(baseline.converter);
  const [source, against] = sides.isCaptured ? [other, catalogName] : [catalogName, other];
  const summary = summarizeReview({ ...review, findings, fixed }, against);
  const report = {
    wiretypeVersion: runningVersions(after.setup.sdk).wiretype,
    source,
    converter: after.setup.converter,
    ...checkReport({ findings, clients: [], tools: after.catalog.tools }),
    review: summary,
  };
  return { report, summary, rowOf: (finding) => rows.get(finding) ?? { finding, before: null, after: null } };
}
