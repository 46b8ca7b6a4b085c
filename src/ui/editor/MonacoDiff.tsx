import { type ReactNode, useLayoutEffect, useMemo, useState } from "react";
import { diffLines, type LineDiff } from "./line-diff.ts";
import MonacoEditor from "./MonacoEditor.tsx";
import { inertHover, monaco } from "./monaco.ts";
import type { DiffMark, DiffProps, DiffSide } from "./types.ts";

type Editor = monaco.editor.ICodeEditor;
type Decoration = monaco.editor.IModelDeltaDecoration;

/**
 * Two editors that scroll together. Monaco's own diff editor is not used: on a narrow screen it hides the first text,
 * which is the editable one, and it cannot show that text alone without losing its cursor.
 */
export default function MonacoDiff({ before, after, marks, isPending }: DiffProps): ReactNode {
  const [first, setFirst] = useState<Editor | null>(null);
  const [second, setSecond] = useState<Editor | null>(null);
  const { documentKey, testId } = before;
  const tints = useMemo(
    () => [first, second].map((editor) => editor?.createDecorationsCollection()),
    [first, second],
  );
  const afterText = after?.value;
  const [firstLine, secondLine] = [before.highlight?.line, after?.highlight?.line];

  useLayoutEffect(() => {
    if (!first) return;
    const [firstModel, secondModel] = [first.getModel(), second?.getModel()];
    if (!second || !firstModel || !secondModel || afterText === undefined) {
      tints[0]?.clear();
      return setFillers(first, []);
    }
    const listeners = [followScroll(first, second), followScroll(second, first)];
    if (!isPending) {
      const { pairs, changed } = diffLines(before.value, afterText);
      tints[0]?.set(decorate("before", firstModel, changed.before, marks));
      tints[1]?.set(decorate("after", secondModel, changed.after, marks));
      align(first, second, pairs);
      // Lines wrap differently at another width.
      for (const editor of [first, second])
        listeners.push(editor.onDidLayoutChange(() => align(first, second, pairs)));
      const lastSame = pairs.findLast((pair, index) => pair.before === index + 1 && pair.after === index + 1);
      const [editor, line] = secondLine ? [second, secondLine] : [first, firstLine ?? lastSame?.before ?? 0];
      if (!marks) editor.setScrollTop(editor.getTopForLineNumber(line - 2));
    }
    return () => {
      for (const listener of listeners) listener.dispose();
    };
  }, [first, second, tints, documentKey, before.value, afterText, marks, isPending, firstLine, secondLine]);

  return (
    <>
      <div className="editor-frame" data-side="before" data-testid={testId}>
        <MonacoEditor {...before} wraps language="json" onEditor={setFirst} />
      </div>
      {after && (
        <div className="editor-frame" data-side="after">
          <MonacoEditor
            {...after}
            wraps
            language="json"
            documentKey={`${documentKey} after`}
            onEditor={setSecond}
          />
        </div>
      )}
    </>
  );
}

const TONES: DiffMark["tone"][] = ["error", "warning", "info", "ok"];

/** Colours the changed lines that have a `DiffMark`. Other changed lines are grey, since they mean the same. */
function decorate(
  side: DiffSide,
  model: monaco.editor.ITextModel,
  changed: number[],
  marks: DiffMark[] | undefined,
): Decoration[] {
  const decorations: Decoration[] = [];
  const add = (line: number, options: Decoration["options"]): void => {
    if (line > model.getLineCount() || model.getValueLength() === 0) return;
    decorations.push({ range: new monaco.Range(line, 1, line, model.getLineMaxColumn(line)), options });
  };
  for (const line of changed) add(line, { firstLineDecorationClassName: `sign-${side}` });
  const untinted = new Set(changed);
  for (const mark of marks?.toSorted((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone)) ?? []) {
    const hoverMessage = inertHover(mark.message);
    const callout = side === "after" && mark.callout;
    const after = callout ? { content: callout, inlineClassName: `callout callout-${mark.tone}` } : null;
    add(mark[side].first, { hoverMessage, after });
    const tint = { isWholeLine: true, className: `line-${mark.tone}` };
    for (const { first, last } of [mark[side], ...(mark.branches?.[side] ?? [])]) {
      for (let line = first; line <= last; line++) {
        if (untinted.delete(line)) add(line, line === mark[side].first ? tint : { ...tint, hoverMessage });
      }
    }
  }
  const className = marks ? "line-cosmetic" : side === "before" ? "line-error" : "line-ok";
  for (const line of untinted) add(line, { isWholeLine: true, className });
  return decorations;
}

/** The ids of each editor's fillers: the blank areas that face lines which only the other text has. */
const fillers = new WeakMap<Editor, string[]>();

function setFillers(editor: Editor, zones: Omit<monaco.editor.IViewZone, "domNode">[]): void {
  editor.changeViewZones(({ addZone, removeZone }) => {
    for (const id of fillers.get(editor) ?? []) removeZone(id);
    const ids = zones.map((zone) =>
      addZone({ ...zone, domNode: Object.assign(document.createElement("div"), { className: "filler" }) }),
    );
    fillers.set(editor, ids);
  });
}

/** Puts paired lines at the same height. The line that the user types or reads stays where it is on screen. */
function align(before: Editor, after: Editor, pairs: LineDiff["pairs"]): void {
  const anchor = before.hasTextFocus() ? before.getSelection() : before.getVisibleRanges()[0];
  const topOfAnchor = (): number => before.getTopForLineNumber(anchor?.startLineNumber ?? 1);
  const offset = topOfAnchor() - before.getScrollTop();
  for (const editor of [before, after]) setFillers(editor, []);
  const zones: Record<DiffSide, Parameters<typeof setFillers>[1]> = { before: [], after: [] };
  let filled = 0;
  for (const pair of pairs) {
    const gap = before.getTopForLineNumber(pair.before) - after.getTopForLineNumber(pair.after) - filled;
    const side = gap > 0 ? "after" : "before";
    if (gap !== 0) zones[side].push({ afterLineNumber: pair[side] - 1, heightInPx: Math.abs(gap) });
    filled += gap;
  }
  setFillers(before, zones.before);
  setFillers(after, zones.after);
  before.setScrollTop(topOfAnchor() - offset);
  after.setScrollTop(before.getScrollTop());
}

/** Scrolls `follower` with `leader`, unless `leader` moved because its text changed, or is too short to keep up. */
function followScroll(leader: Editor, follower: Editor): monaco.IDisposable {
  return leader.onDidScrollChange(({ scrollTop, scrollTopChanged, scrollHeightChanged }) => {
    const limit = leader.getScrollHeight() - leader.getLayoutInfo().height;
    const isLeftBehind = scrollTop >= limit && follower.getScrollTop() > scrollTop;
    if (scrollTopChanged && !scrollHeightChanged && !isLeftBehind) follower.setScrollTop(scrollTop);
  });
}
