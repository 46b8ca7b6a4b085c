import { Undo2, Wand2 } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { useStore } from "zustand";
import { groupFindings } from "../../engine/findings/group.ts";
import { useResults } from "../compute/results.ts";
import { undoFix, undoStore } from "../fixes/apply.ts";
import { ClientsButton } from "../header/ClientsButton.tsx";
import { showDialog } from "../layout/dialogs.ts";
import { usePlace, useWork } from "../state/case-store.ts";
import { useRemembered, useRememberedScroll } from "../state/memory.ts";
import { Empty } from "../widgets/Empty.tsx";
import { count } from "../widgets/Message.tsx";
import { Progress } from "../widgets/Progress.tsx";
import { Segments } from "../widgets/Segments.tsx";
import { GroupCard } from "./GroupCard.tsx";

const SCOPES = [
  ["all", "All tools"],
  ["tool", "This tool"],
] as const;

export default function FindingsView(): ReactNode {
  const { analysis, toolIndex, catalog, setup } = useResults("analysis", "toolIndex", "catalog", "setup");
  const { converter } = usePlace("converter");
  const [scope, setScope] = useRemembered<(typeof SCOPES)[number][0]>("findings scope", "all");
  const { catalog: text } = useWork("catalog");
  const canUndo = useStore(undoStore).at(-1)?.after === text;
  const scroller = useRememberedScroll("findings");
  const findings = scope === "all" ? analysis.findings : analysis.byTool[toolIndex];
  const groups = useMemo(() => groupFindings(findings ?? []), [findings]);
  const amount = (severity: string): number =>
    findings?.filter((each) => each.severity === severity).length ?? 0;
  const canFix = analysis.complete && catalog.current && converter !== "own-zod";

  if (catalog.problem) return <Empty tone="warning" title="No findings until the catalog can be read" />;
  if (!setup) return <Empty title="No findings until the code has run" />;
  return (
    <div className="view" data-testid="catalog-summary" aria-busy={!analysis.complete}>
      <div className="toolbar">
        <Segments label="Scope" value={scope} options={SCOPES} onChange={setScope} />
        <span className="hint grow">
          {count(amount("error"), "error")}, {count(amount("warning"), "warning")},{" "}
          {count(amount("info"), "note")}
          {!analysis.complete && " so far"}
        </span>
        <ClientsButton />
        {canUndo && (
          <button type="button" className="button small" onClick={undoFix}>
            <Undo2 aria-hidden />
            Undo fix
          </button>
        )}
        <button
          type="button"
          className="button small"
          disabled={!canFix}
          onClick={() => showDialog({ kind: "fix-all" })}
        >
          <Wand2 aria-hidden />
          Fix all…
        </button>
      </div>
      {groups.length === 0 && analysis.complete ? (
        <Empty tone="ok" title="Nothing found">
          <p className="hint">No fault in the source, the conversion, or any chosen client.</p>
        </Empty>
      ) : (
        <div ref={scroller} className="cards">
          {groups.map((group, index) => (
            <GroupCard key={group.rule + group.severity} group={group} startOpen={index === 0} />
          ))}
        </div>
      )}
      <Progress done={analysis.done} total={analysis.total} />
    </div>
  );
}
