import { ChevronDown, ChevronUp } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import type { JsonObject } from "../../engine/json/value.ts";
import { DiffEditor } from "../editor/Editor.tsx";
import type { DiffProps } from "../editor/types.ts";
import { setFocus, usePlace } from "../state/case-store.ts";
import { Message } from "../widgets/Message.tsx";
import { pointerAtLine, printJson, rangeOf } from "../widgets/print-json.ts";
import { Badge } from "../widgets/Tone.tsx";
import { type PlacedDifference, placeDifferences } from "./marks.ts";
import { SourceOnly } from "./SourceOnly.tsx";
import { StageBar } from "./StageBar.tsx";
import { StageGap } from "./StageGap.tsx";
import { StageNotes } from "./StageNotes.tsx";
import { type StagePair, stageLabel, useStagePair } from "./stages.ts";

export function SchemaView(): ReactNode {
  const pair = useStagePair();
  const { before, after } = pair;
  return (
    <div className="view" data-testid="schema-diff">
      <StageBar pair={pair} />
      {before && after ? (
        <SchemaDiff {...pair} before={before} after={after} />
      ) : before ? (
        <SourceOnly schema={before} digits={pair.digits[0]} />
      ) : (
        <StageGap />
      )}
      <StageNotes stages={pair.stages} />
    </div>
  );
}

function SchemaDiff(pair: StagePair & { before: JsonObject; after: JsonObject }): ReactNode {
  const { client, focus } = usePlace("client", "focus");
  const { value: compared, error } = pair.comparison;
  const [beforeDigits, afterDigits] = pair.digits;
  const shownBefore = compared?.before ?? pair.before;
  const shownAfter = compared?.after ?? pair.after;
  const before = useMemo(() => printJson(shownBefore, beforeDigits), [shownBefore, beforeDigits]);
  const after = useMemo(() => printJson(shownAfter, afterDigits), [shownAfter, afterDigits]);
  const marks = useMemo(
    () => placeDifferences(compared?.differences ?? [], before, after),
    [compared, before, after],
  );

  const [stepped, setStepped] = useState<PlacedDifference>();
  const worst = marks.find(({ tone }) => tone === "error") ?? marks[0];
  const current = stepped && marks.includes(stepped) ? stepped : worst;
  const isStepped = current !== undefined && current === stepped;
  const reveal = useMemo((): DiffProps["reveal"] => {
    if (focus && !isStepped) return { before: rangeOf(before, focus.pointer).first };
    return current && { before: current.before.first, after: current.after.first };
  }, [focus, isStepped, current, before]);

  const step = (by: number): void =>
    setStepped(marks.at((marks.indexOf(current as PlacedDifference) + by) % marks.length));
  return (
    <>
      <DiffEditor
        before={before.text}
        after={after.text}
        beforeLabel={stageLabel(pair.stages[0], client)}
        afterLabel={stageLabel(pair.stages[1], client)}
        marks={marks}
        reveal={reveal}
        onCursorLine={(line) => setFocus(pointerAtLine(before, line), "editor")}
      />
      <div className="changes" data-testid="changes">
        {current ? (
          <>
            <Badge tone={current.tone}>{current.label}</Badge>
            <p className="grow" aria-live="polite">
              <Message text={current.message} />
            </p>
            <span className="hint">
              Change {marks.indexOf(current) + 1} of {marks.length}
            </span>
            <button
              type="button"
              className="icon-button"
              aria-label="Previous change"
              onClick={() => step(-1)}
            >
              <ChevronUp aria-hidden />
            </button>
            <button type="button" className="icon-button" aria-label="Next change" onClick={() => step(1)}>
              <ChevronDown aria-hidden />
            </button>
          </>
        ) : (
          <p className="hint">
            <Message
              text={error ?? (compared ? describeNoChange(before.text === after.text) : "Comparing…")}
            />
          </p>
        )}
      </div>
    </>
  );
}

function describeNoChange(sameText: boolean): string {
  return sameText
    ? "The two schemas are identical."
    : "No change in meaning. Grey lines differ only in spelling.";
}
