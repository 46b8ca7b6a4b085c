import { ClipboardCopy } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { baselineOf, type Case } from "../../case/case.ts";
import { rowOf } from "../../case/minimal-case.ts";
import type { ReviewFinding } from "../../engine/findings/review/types.ts";
import { formatReport } from "../../engine/formats/index.ts";
import { jsonEqual } from "../../engine/json/value.ts";
import { code } from "../../engine/text.ts";
import { copyText } from "../share/copy.ts";
import { useShownSubject } from "../share/subject.ts";
import { useOpenCase, useSelection, useWork } from "../state/case-store.ts";
import { useRememberedScroll } from "../state/memory.ts";
import { Button } from "../widgets/controls.tsx";
import { Empty, Message, Progress, type Tone } from "../widgets/feedback.tsx";
import { Panel } from "../widgets/Panel.tsx";
import { BaselinePicker } from "./BaselinePicker.tsx";
import { OpenRow } from "./OpenRow.tsx";
import { ReviewSections } from "./ReviewSections.tsx";
import { type Reviewed, useReview } from "./useReview.ts";
import "./review.css";

/** Compares two versions: the version bump needed, the breaking changes with examples, then the other changes. */
export default function ReviewView(): ReactNode {
  const { review } = useWork("review");
  const { converter, reviewRow } = useSelection("converter", "reviewRow");
  const { opened } = useOpenCase("opened");
  const baseline = useMemo(() => baselineOf({ review, converter }), [review, converter]);
  // A catalog that is checked as published has no converter to review, unless a link says so.
  const isChosen = review !== null || converter !== "none" || opened.view === "review";
  const scroller = useRememberedScroll("review");
  const { whole: reviewed, error, ...progress } = useReview(baseline, isChosen);
  const report = reviewed?.report;
  const row = report && findRow(report, reviewRow);
  return (
    <div className="view" data-testid="review" aria-busy={isChosen && !report && !error}>
      {!row && <BaselinePicker baseline={baseline} isChosen={isChosen} />}
      {!isChosen ? null : error ? (
        <Empty tone="warning" title="There is nothing to compare yet" error={error} />
      ) : row ? (
        <OpenRow key={JSON.stringify(reviewRow)} finding={row} sides={reviewed} />
      ) : (
        <div ref={scroller} className="report review">
          {report ? (
            <>
              <Release report={report} />
              <ReviewSections report={report} />
            </>
          ) : (
            <Panel tone="waiting" headline="Comparing the two…" aside={<Progress {...progress} />} />
          )}
        </div>
      )}
    </div>
  );
}

/** The finding of an open row. A later Wiretype may word its message differently. */
function findRow(report: Reviewed["report"], row: Case["reviewRow"]): ReviewFinding | undefined {
  const all = [...report.findings, ...report.review.fixed];
  const alike = all.filter((each) => row && jsonEqual(rowOf({ ...each, message: row.message }), row));
  return alike.find(({ message }) => message === row?.message) ?? alike[0];
}

/** The headline of the list. A `reviewRow` that is still set here was not found. */
function Release({ report }: Pick<Reviewed, "report">): ReactNode {
  const { verdict, review } = report;
  const { reviewRow } = useSelection("reviewRow");
  const tone: Tone = review.release === "major" ? "error" : verdict.state === "ok" ? "ok" : "warning";
  const markdown = (): string => formatReport("markdown", report, { color: false, verbose: false });
  useShownSubject({ headline: verdict.text, markdown });
  const button = (
    <Button
      icon={ClipboardCopy}
      label="Copy as a pull request comment"
      onClick={() => void copyText("The comment", markdown())}
    />
  );
  return (
    <Panel tone={tone} headline={verdict.text} aside={button}>
      <p className="review-tally">{review.summary}</p>
      {reviewRow && (
        <Message
          as="p"
          className="review-tally"
          role="status"
          text={`This review does not have the row that was opened: ${reviewRow.tool && `${code(reviewRow.tool)}: `}${reviewRow.message}`}
        />
      )}
    </Panel>
  );
}
