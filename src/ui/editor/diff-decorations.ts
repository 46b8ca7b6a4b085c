import { inertHover, monaco } from "./monaco.ts";
import type { DiffMark, DiffSide } from "./types.ts";

type Decoration = monaco.editor.IModelDeltaDecoration;

const TONES: DiffMark["tone"][] = ["error", "warning", "info", "ok"];

/** One text of a diff, as an editor shows it. */
export interface ShownSide {
  side: DiffSide;
  model: monaco.editor.ITextModel;
  changed: Iterable<number>;
  /** Maps a line number of the text to its line number in the Monaco model. */
  lineOf(line: number): number | undefined;
}

/** Colours the changed lines that have a `DiffMark`. Other changed lines are grey, since they mean the same. */
export function decorate(
  { side, model, changed, lineOf }: ShownSide,
  marks: DiffMark[] | undefined,
): Decoration[] {
  const decorations: Decoration[] = [];
  const add = (textLine: number, options: Decoration["options"]): void => {
    const line = lineOf(textLine);
    if (line === undefined || line > model.getLineCount()) return;
    decorations.push({ range: new monaco.Range(line, 1, line, model.getLineMaxColumn(line)), options });
  };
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

/** The changed lines of each side of a diff editor, without those that only gained or lost a comma. */
export function changedLines(
  changes: monaco.editor.ILineChange[],
  { original, modified }: monaco.editor.IDiffEditorModel,
): Record<DiffSide, number[]> {
  // An end of 0 means that the side has no lines in this change.
  const textOf = (model: monaco.editor.ITextModel, first: number, last: number): [number, string][] =>
    Array.from(
      { length: last && Math.max(Math.min(last, model.getLineCount()) - first + 1, 0) },
      (_, offset) => [first + offset, model.getLineContent(first + offset).replace(/,$/, "")],
    );
  const differing = (own: [number, string][], other: [number, string][]): number[] =>
    own.filter(([, text], index) => text !== other[index]?.[1]).map(([line]) => line);
  const pairs = changes.map((change) => ({
    before: textOf(original, change.originalStartLineNumber, change.originalEndLineNumber),
    after: textOf(modified, change.modifiedStartLineNumber, change.modifiedEndLineNumber),
  }));
  return {
    before: pairs.flatMap(({ before, after }) => differing(before, after)),
    after: pairs.flatMap(({ before, after }) => differing(after, before)),
  };
}
