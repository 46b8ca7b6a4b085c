import { ChevronDown } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { isWithin } from "../../engine/json/pointer.ts";
import { uniqueBy } from "../../engine/lists.ts";
import { nearestProperty } from "../../engine/schema/steps.ts";
import { count } from "../../engine/text.ts";
import { useResults } from "../compute/results.ts";
import { useRequest } from "../compute/tasks.ts";
import { foreground } from "../compute/workers.ts";
import { DiffEditor } from "../editor/Editor.tsx";
import { KEYWORD_SCHEMA } from "../editor/keyword-schema.ts";
import { markerOf } from "../editor/types.ts";
import { useCanPatch, useIsWrittenInCatalog } from "../fixes/useCanPatch.ts";
import { currentSelection, type Focus, setFocus, useOpenCase, useSelection } from "../state/case-store.ts";
import { useStatement } from "../verdict/Verdict.tsx";
import { Button, IconButton } from "../widgets/controls.tsx";
import { Badge, Message } from "../widgets/feedback.tsx";
import { locateJson } from "../widgets/locate-json.ts";
import { pointerAtLine, printJson, rangeOf } from "../widgets/print-json.ts";
import { problemKey } from "../widgets/Status.tsx";
import { type Note, useDescribeChanges } from "./changes.ts";
import { MissingSchema } from "./MissingSchema.tsx";
import { fixButtons, markChanges, markerFor, noteFor } from "./marks.ts";
import { StageBar } from "./StageBar.tsx";
import { type StagePair, useSchemaFindings, useStagePair } from "./stages.ts";
import { useSourceText } from "./useSourceText.ts";

const DERIVED = "This schema is made from the source. Edit the source to change it.";

/** The source, which is editable, or another stage, beside the selected stage. */
export default function SchemaDiff(): ReactNode {
  const pair = useStagePair();
  const { catalog, inspection, toolIndex } = useResults("catalog", "inspection", "toolIndex");
  const { focus, direction } = useSelection("focus", "direction");
  const inVerdict = useStatement()?.finding;
  const describe = useDescribeChanges();
  // A case that is opening still shows the previous one's tool, which its undo history must not keep.
  const isOpening = useOpenCase("editedAt").editedAt === null && !catalog.current;
  const isSource = pair.beforeStage === "source";
  const readOnlyReason = useReadOnlyReason(isSource);
  const source = useSourceText();
  const problem = isSource ? source.problem : undefined;
  const params = pair.before && pair.after && { before: pair.before, after: pair.after };
  const comparison = useRequest(foreground, "compare", params);
  const compared = comparison.value;
  const isPending =
    source.isTyped || inspection.pending || comparison.pending || !(catalog.current || catalog.problem);

  const [beforeDigits, afterDigits] = pair.digits;
  const before = useMemo(
    () => (isSource ? locateJson(source.text) : printJson(pair.before, beforeDigits)),
    [isSource, source.text, pair.before, beforeDigits],
  );
  const afterSchema = pair.isIdentical || !pair.after ? null : (compared?.after ?? pair.after);
  const after = useMemo(() => afterSchema && printJson(afterSchema, afterDigits), [afterSchema, afterDigits]);
  const marks = useMemo(
    () => (after ? markChanges(describe(compared?.differences ?? []), before, after) : []),
    [describe, compared, before, after],
  );

  const ofSchema = useSchemaFindings(pair);
  const findings = useMemo(() => {
    const problems = ofSchema.filter(({ severity }) => severity !== "info");
    return uniqueBy(problems, ({ rule, pointer }) => rule + pointer);
  }, [ofSchema]);
  const markers = useMemo(
    () =>
      problem ? markerOf({ ...problem, severity: "error" }) : findings.map((each) => markerFor(each, before)),
    [problem, findings, before],
  );
  const canFix = useCanPatch() && !source.isTyped;
  const actions = useMemo(() => (canFix ? fixButtons(findings, before) : []), [canFix, findings, before]);

  const pointer = focus?.pointer ?? (marks.find(({ tone }) => tone === "error") ?? marks[0])?.pointers[0];
  const line = pointer !== undefined && !isPending ? rangeOf(before, pointer).first : undefined;
  const highlight = useMemo(() => (line ? { line } : undefined), [line, focus]);

  const select = (next: string): void => void (next === focus?.pointer || setFocus(next));
  if (!pair.before) return <MissingSchema />;
  return (
    <>
      <div className="diff">
        <StageBar pair={pair} isEditable={!readOnlyReason} />
        <DiffEditor
          before={{
            label: pair.labels[0],
            testId: isSource ? "source-editor" : undefined,
            value: before.text,
            // Not the tool's name, which changes while the `title` of a single schema is typed.
            documentKey: `${pair.beforeStage} ${direction} ${isOpening ? "previous" : toolIndex}`,
            readOnlyReason,
            markers,
            actions,
            highlight,
            completeFrom: KEYWORD_SCHEMA,
            onChange: readOnlyReason ? undefined : (text) => source.type(text),
            onCursorLine: (cursor) => select(pointerAtLine(before, cursor)),
          }}
          after={after ? { label: pair.labels[1], value: after.text, readOnlyReason: DERIVED } : undefined}
          marks={marks}
          isPending={isPending}
        />
        {!pair.after && <MissingSchema />}
      </div>
      {problem ? (
        <div className="changes">
          <Badge tone="error">not applied</Badge>
          <Message as="p" className="grow" role="alert" data-testid="error" text={problem.message} />
          <Button label="Discard this edit" onClick={() => source.type(null)} />
        </div>
      ) : (
        <DiffFooter
          changes={marks}
          problems={uniqueBy(findings, problemKey).map((each) => noteFor(each, inVerdict))}
          otherwise={comparison.error ?? summaryOf(pair, marks.length, comparison.pending)}
        />
      )}
    </>
  );
}

function useReadOnlyReason(isSource: boolean): string | undefined {
  const { catalog } = useResults("catalog");
  if (!useIsWrittenInCatalog()) return "This schema is made by your code. Edit the code to change it.";
  if (catalog.problem) return "The catalog cannot be read. Fix it in the Catalog tab first.";
  return isSource ? undefined : DERIVED;
}

function summaryOf({ after, isIdentical }: StagePair, changes: number, isPending: boolean): string {
  if (!after) return "The schema does not reach this stage.";
  if (isIdentical) return "The two schemas are identical.";
  if (isPending) return "Comparing…";
  return changes > 0
    ? "No change at the selected line."
    : "No change in meaning. Grey lines are only written differently.";
}

interface FooterProps {
  changes: Note[];
  problems: Note[];
  /** What to say where there is no note. */
  otherwise: string;
}

/** The change, or else the problem, at the selected property. Its button selects the next one. */
function DiffFooter({ changes, problems, otherwise }: FooterProps): ReactNode {
  const { focus } = useSelection("focus");
  // One property may have several notes, so the focus alone does not say which one was stepped to.
  const [stepped, setStepped] = useState<{ index: number; focus: Focus | null }>();
  const [notes, noun] = changes.length > 0 ? [changes, "change"] : [problems, "problem"];
  const pointer = focus?.pointer ?? "";
  const current =
    (stepped?.focus === focus && notes[stepped.index]) ||
    noteAt(changes, pointer) ||
    noteAt(problems, pointer);
  const position = current ? notes.indexOf(current) : -1;
  const step = (): void => {
    const index = (position + 1) % notes.length;
    setFocus(notes[index]?.pointers[0] ?? "");
    setStepped({ index, focus: currentSelection().focus });
  };
  return (
    <div className="changes" data-testid="changes">
      {current && <Badge tone={current.tone}>{current.label}</Badge>}
      <Message
        as="p"
        className={current ? "grow" : "grow hint"}
        aria-live="polite"
        text={current?.message ?? otherwise}
      />
      {notes.length > 0 && (
        <>
          <span className="hint">
            {position >= 0 && `${position + 1} of `}
            {count(notes.length, noun)}
          </span>
          <IconButton icon={ChevronDown} label={`Next ${noun}`} onClick={step} />
        </>
      )}
    </div>
  );
}

/** The worst note in the property at `pointer`, or else the nearest note about a property around it. */
function noteAt(notes: Note[], pointer: string): Note | undefined {
  const property = nearestProperty(pointer) || pointer;
  const inside = notes.filter(({ pointers }) => pointers.some((each) => isWithin(each, property)));
  const around = notes.filter(({ pointers }) => pointers.some((each) => each && isWithin(pointer, each)));
  const near = inside.length > 0 ? inside : around.toReversed();
  return near.find(({ tone }) => tone === "error") ?? near[0];
}
