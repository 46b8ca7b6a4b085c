import { ClipboardCopy } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { baselineOf } from "../../case/case.ts";
import { reviewMarkdown } from "../../engine/formats/review-markdown.ts";
import { releaseLine, toolTally } from "../../engine/formats/review-summary.ts";
import { hideSecrets } from "../../engine/text.ts";
import { copyText } from "../share/copy.ts";
import { currentWork, useOpenCase, usePlace, useWork } from "../state/case-store.ts";
import { useRememberedScroll } from "../state/memory.ts";
import { Empty } from "../widgets/Empty.tsx";
import { Message } from "../widgets/Message.tsx";
import { Panel } from "../widgets/Panel.tsx";
import { Progress } from "../widgets/Progress.tsx";
import type { Tone } from "../widgets/Tone.tsx";
import { BaselinePicker } from "./BaselinePicker.tsx";
import { ReviewSections } from "./ReviewSections.tsx";
import { type ShownReview, shownReview } from "./report.ts";
import { useReview } from "./useReview.ts";
import "./review.css";

/** The size of a release, what it breaks with the calls and results that prove it, and the rest folded. */
export default function ReviewView(): ReactNode {
  const { review, catalogName } = useWork("review", "catalogName");
  const { converter } = usePlace("converter");
  const { opened } = useOpenCase("opened");
  const baseline = useMemo(() => baselineOf({ review, converter }), [review, converter]);
  // A catalog that is checked as published has no converter to review, unless a link says so.
  const isChosen = review !== null || converter !== "none" || opened.view === "review";
  const scroller = useRememberedScroll("review");
  const { whole, sides, done, total, obstacle } = useReview(baseline, isChosen);
  const shown = useMemo(
    () => whole && sides && shownReview(whole, sides, baseline, catalogName),
    [whole, sides, baseline, catalogName],
  );
  return (
    <div className="view" data-testid="review" aria-busy={isChosen && !whole && !obstacle}>
      <BaselinePicker baseline={baseline} isChosen={isChosen} />
      {!isChosen ? null : obstacle ? (
        <Empty tone="warning" title="There is nothing to compare yet">
          <p role="alert" data-testid="error">
            <Message text={obstacle} />
          </p>
        </Empty>
      ) : (
        <div ref={scroller} className="report review">
          {shown ? (
            <>
              <Release {...shown} />
              <ReviewSections {...shown} />
            </>
          ) : (
            <Panel
              tone="waiting"
              headline="Comparing the two…"
              aside={<Progress done={done} total={total} />}
            />
          )}
        </div>
      )}
    </div>
  );
}

function Release({ report, summary }: ShownReview): ReactNode {
  const { release } = summary;
  const hasError = report.findings.some(({ severity }) => severity === "error");
  const tone: Tone = release === "major" ? "error" : release === "unknown" || hasError ? "warning" : "ok";
  const copy = (): Promise<void> => {
    const comment = reviewMarkdown(report, summary, { color: false, verbose: false });
    return copyText("The comment", hideSecrets(comment, currentWork().secrets));
  };
  const button = (
    <button type="button" className="button small" onClick={() => void copy()}>
      <ClipboardCopy aria-hidden />
      Copy as a pull request comment
    </button>
  );
  return (
    <Panel tone={tone} headline={releaseLine(report, summary)} aside={button}>
      <p className="review-tally">{toolTally(report, summary)}</p>
    </Panel>
  );
}
