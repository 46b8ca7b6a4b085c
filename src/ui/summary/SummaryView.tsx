import { Download, Undo2 } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "zustand";
import { logRows } from "../../engine/formats/log-rows.ts";
import { countFixes, describeFixCounts } from "../../engine/report/advice.ts";
import type { Cause } from "../../engine/report/causes.ts";
import { countCauses, describeUnfixed } from "../../engine/report/check-report.ts";
import { count } from "../../engine/text.ts";
import { ClientTable } from "../clients/ClientTable.tsx";
import { useResults } from "../compute/results.ts";
import { useCheckReport } from "../compute/useCheckReport.ts";
import { undoFix, undoStore } from "../fixes/apply.ts";
import { useCanPatch, useIsWrittenInCatalog } from "../fixes/useCanPatch.ts";
import { showDialog } from "../layout/dialogs.ts";
import { downloadCatalog } from "../share/download.ts";
import { useWork } from "../state/case-store.ts";
import { useRememberedScroll } from "../state/memory.ts";
import { Button } from "../widgets/controls.tsx";
import { Empty } from "../widgets/feedback.tsx";
import { Fact, Panel } from "../widgets/Panel.tsx";
import { CauseCard } from "./CauseCard.tsx";
import { ContextCost } from "./ContextCost.tsx";
import { Fold } from "./Fold.tsx";
import "./summary.css";

const TONES = {
  broken: "error",
  unchecked: "warning",
  risky: "warning",
  empty: "neutral",
  ok: "ok",
} as const;

/** Who can use the catalog, then what to change, worst first. */
export default function SummaryView(): ReactNode {
  const { analysis, catalog, setup } = useResults("analysis", "catalog", "setup");
  const { complete, done } = analysis;
  const report = useCheckReport();
  const { findings, causes, verdict, tools } = report;
  const scroller = useRememberedScroll("summary");
  if (catalog.problem) return <Empty tone="warning" title="No summary until the catalog can be read" />;
  if (!setup) return <Empty title="No summary until the code has run" />;

  const problems = causes.filter(({ severity }) => severity !== "info");
  const notes = causes.filter(({ severity }) => severity === "info");
  const isWarned = verdict.state === "ok" && problems.length > 0;
  const tone = isWarned ? "warning" : TONES[verdict.state];
  const headline = verdict.text + (isWarned ? ` Look at ${count(problems.length, "warning")} below.` : "");
  const fixes = describeFixCounts(countFixes(findings));
  const unfixed = fixes && complete && describeUnfixed(report);
  const log = logRows(report.log);
  const cards = (shown: Cause[]): ReactNode => (
    <ol className="causes">
      {shown.map((cause) => (
        <CauseCard key={cause.key} cause={cause} findings={findings} isFirst={cause === problems[0]} />
      ))}
    </ol>
  );
  return (
    <div ref={scroller} className="report summary" data-testid="catalog-summary" aria-busy={!complete}>
      <Panel
        tone={complete ? tone : "waiting"}
        headline={complete ? headline : `Checking ${count(tools, "tool")}…`}
        aside={!complete && <progress aria-label="Tools checked" value={done} max={tools} />}
      >
        {tools > 0 && <ClientTable report={complete ? report : undefined} />}
        {log.length > 0 && (
          <dl className="facts log-facts">
            {log.map((row) => (
              <Fact key={row.label} {...row} />
            ))}
          </dl>
        )}
      </Panel>
      <section aria-label="What to change">
        <div className="summary-heading">
          <h3>{problems.length === 0 && complete ? "Nothing to change" : "What to change"}</h3>
          <span className="hint grow">
            {[tally(problems, complete), fixes].filter(Boolean).join("; ")}
            {unfixed && `. ${unfixed}`}
          </span>
          <FixActions causes={causes} />
        </div>
        {problems.length > 0 && cards(problems)}
        {notes.length > 0 && (
          <Fold
            name="summary notes"
            title={`${count(notes.length, "note")}, where nothing breaks in ordinary use`}
          >
            {cards(notes)}
          </Fold>
        )}
      </section>
      <ContextCost />
    </div>
  );
}

function tally(problems: Cause[], isComplete: boolean): string {
  const parts = countCauses(problems, ["error", "warning"]);
  if (parts.length === 0) return "";
  return `${parts.join(", ")}${isComplete ? "" : " so far"}${problems.length > 1 ? ", worst first" : ""}`;
}

/** The Fix all button, and after any fix the buttons to undo it or download the result. */
function FixActions({ causes }: { causes: Cause[] }): ReactNode {
  const file = useWork("catalog", "catalogName");
  const isFixed = useStore(undoStore).at(-1)?.after === file.catalog;
  const isInCatalog = useIsWrittenInCatalog();
  const canPatch = useCanPatch();
  return (
    <div className="actions">
      {isFixed && (
        <>
          <Button icon={Undo2} label="Undo fix" onClick={undoFix} />
          <Button icon={Download} label="Download fixed file" onClick={() => downloadCatalog(file)} />
        </>
      )}
      {isInCatalog && causes.some(({ fixes }) => fixes.safe + fixes.unsafe > 0) && (
        <Button label="Fix all…" disabled={!canPatch} onClick={() => showDialog({ kind: "fix-all" })} />
      )}
    </div>
  );
}
