import { ArrowLeft, ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { caseOfRow } from "../../case/minimal-case.ts";
import { clientLabel } from "../../engine/clients/ids.ts";
import type { ReviewFinding } from "../../engine/findings/review/types.ts";
import { reviewMarkdown } from "../../engine/formats/markdown.ts";
import { witnessLabel } from "../../engine/formats/summary.ts";
import { code } from "../../engine/text.ts";
import { fromEntry } from "../../runtime/entries.ts";
import { useTask } from "../compute/tasks.ts";
import { DiffEditor } from "../editor/Editor.tsx";
import { useShownSubject } from "../share/subject.ts";
import { navigate } from "../state/history.ts";
import { Button } from "../widgets/controls.tsx";
import { Badge } from "../widgets/feedback.tsx";
import { Panel } from "../widgets/Panel.tsx";
import { compareRow, exampleOf } from "./row.ts";
import type { Reviewed } from "./useReview.ts";

/** One row of a review: its sentence, its example with the outcome before and now, and the diff of its tool. */
export function OpenRow({ finding, sides }: { finding: ReviewFinding; sides: Reviewed }): ReactNode {
  const { report } = sides;
  const { tool, message, client, witness } = finding;
  const { value: [before, after] = [], error } = useTask(() => compareRow(finding, sides), [finding, sides]);
  const isFixed = report.review.fixed.includes(finding);
  const tone = isFixed ? "ok" : finding.severity;
  const headline = `${isFixed ? "Fixed: " : ""}${tool && `${code(tool)}: `}${message}`;
  const back = <Button icon={ArrowLeft} label="Review" onClick={() => navigate({ reviewRow: null })} />;
  useShownSubject({
    headline,
    markdown: () => reviewMarkdown(report, report.review, { color: false, verbose: false }),
    reduce(state) {
      const [open, other] = sides.isCaptured ? [sides.before, sides.after] : [sides.after, sides.before];
      return caseOfRow(state, finding, open.catalog.tools.map(fromEntry), other.catalog.tools.map(fromEntry));
    },
  });
  // A call to a tool that is no longer listed fails.
  const now = after?.outcome ?? "rejected";
  return (
    <div className="report review-row" data-testid="review-row">
      <Panel tone={tone} headline={headline} aside={back}>
        {error && <p className="review-tally">{error}</p>}
        {witness && finding.row && before && (
          <div className="review-tally">
            {witnessLabel({ ...finding, outcome: null })}: <code>{JSON.stringify(exampleOf(finding))}</code>
            <p className="outcome-change" data-testid="call-outcome" data-outcome={now}>
              With the old schema <Badge tone="neutral">{before.outcome ?? "not listed"}</Badge>{" "}
              <ArrowRight aria-hidden /> now <Badge tone={tone}>{now}</Badge>{" "}
              {client && `in ${clientLabel(client)}`}
            </p>
          </div>
        )}
      </Panel>
      {tool && before && after && (
        <div className="diff" data-testid="schema-diff">
          <div className="stage-bar">
            <p>Before{!before.value && ": not listed"}</p>
            <p>Now{!after.value && ": not listed"}</p>
          </div>
          <DiffEditor
            before={{ ...before, label: "Before", documentKey: `review ${tool}` }}
            after={{ ...after, label: "Now" }}
          />
        </div>
      )}
    </div>
  );
}
