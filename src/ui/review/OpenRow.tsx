import { ArrowLeft, ArrowRight } from "lucide-react";
import type { ReactNode } from "react";
import { caseOfRow } from "../../case/minimal-case.ts";
import { clientLabel } from "../../engine/clients/ids.ts";
import { alignKeys } from "../../engine/diff/align.ts";
import type { ReviewFinding } from "../../engine/findings/review/types.ts";
import { formatReport } from "../../engine/formats/index.ts";
import { witnessLabel } from "../../engine/formats/summary.ts";
import { isObject, type Json, toJson } from "../../engine/json/value.ts";
import type { Outcome } from "../../engine/pipeline/types.ts";
import { failsList } from "../../engine/report/impact.ts";
import { code } from "../../engine/text.ts";
import { fromEntry } from "../../runtime/entries.ts";
import type { Setup, ToolEntry } from "../../runtime/messages.ts";
import { useTask } from "../compute/tasks.ts";
import { foreground } from "../compute/workers.ts";
import { DiffEditor } from "../editor/Editor.tsx";
import type { EditorProps } from "../editor/types.ts";
import { useShownSubject } from "../share/subject.ts";
import { navigate } from "../state/history.ts";
import { Button } from "../widgets/controls.tsx";
import { Badge } from "../widgets/feedback.tsx";
import { Panel } from "../widgets/Panel.tsx";
import { printJson } from "../widgets/print-json.ts";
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
    markdown: () => formatReport("markdown", report, { color: false, verbose: false }),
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

/** The text content of a result only repeats its structured content. */
export function exampleOf({ schema, witness }: ReviewFinding): Json {
  return schema === "output" && isObject(witness?.structuredContent) ? witness.structuredContent : witness;
}

/** The text of a row's tool on one side, and its example's outcome there. Both are empty if it is not listed. */
type RowSide = Pick<EditorProps, "value" | "highlight"> & { outcome?: Outcome | null };

async function compareRow(finding: ReviewFinding, { before, after }: Reviewed): Promise<RowSide[]> {
  const { row, schema, pointer, witness, client } = finding;
  const isNamed = ({ name }: ToolEntry): boolean => name === finding.tool;
  const current = row ? after.catalog.tools[row.index] : after.catalog.tools.find(isNamed);
  const occurrence = after.catalog.tools.filter(isNamed).indexOf(current as ToolEntry);
  const earlier = before.catalog.tools.filter(isNamed).at(occurrence);
  let keyOrder: Json | undefined;

  const show = async (setup: Setup, tool?: ToolEntry, outcome?: Outcome | null): Promise<RowSide> => {
    if (!tool) return { value: "" };
    const { digits, writtenFor: _, ...listed } = fromEntry(tool);
    // Two converters get the same source, and differ in what they publish.
    if (before.setup !== after.setup) {
      const { published, output } = await foreground.request("inspect", { tool, setup, client: "spec" });
      Object.assign(listed, { inputSchema: published, outputSchema: output?.published ?? undefined });
    }
    // A review runs calls on both sides, but not results.
    if (witness && schema === "output") {
      const payload = JSON.stringify(finding.change ? { structuredContent: witness, content: [] } : witness);
      const request = { tool, setup, payload, clients: [client ?? "spec"], blockers: [] };
      const sent = await foreground.request("send", { ...request, kind: "result" });
      if (sent.ok) outcome = sent.value[0]?.outcome;
    }
    keyOrder ??= toJson(listed);
    const { text, ranges } = printJson(alignKeys(keyOrder, toJson(listed)), digits);
    const line = pointer && ranges.get(`/${schema}Schema${pointer}`)?.first;
    return { value: text, highlight: line ? { line } : undefined, outcome };
  };
  // The catalog has only a stub for a tool that fails the server's list.
  const now = failsList(finding) ? undefined : current;
  return [await show(before.setup, earlier, row?.before), await show(after.setup, now, row?.after)];
}
