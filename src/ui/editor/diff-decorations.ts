import { inertHover, monaco } from "./monaco.ts";
import type { DiffMark } from "./types.ts";

type Side = "before" | "after";
type Decoration = monaco.editor.IModelDeltaDecoration;

const TONES: DiffMark["tone"][] = ["error", "warning", "info", "ok"];

/** Colours the changed lines that a mark explains. The others keep the theme's grey, as cosmetic. */
export function decorate(
  side: Side,
  editor: monaco.editor.IDiffEditor,
  marks: DiffMark[] | undefined,
): Decoration[] {
  const { original, modified } = editor.getModel() ?? {};
  // The editor reports one last update as it closes.
  if (!original || !modified) return [];
  const model = side === "before" ? original : modified;
  const untinted = changedLines(side, editor.getLineChanges() ?? [], original, modified);
  const decorateLine = (line: number, options: Decoration["options"]): Decoration => ({
    range: new monaco.Range(line, 1, line, model.getLineMaxColumn(line)),
    options,
  });
  if (!marks) {
    const className = side === "before" ? "line-error" : "line-ok";
    return [...untinted].map((line) => decorateLine(line, { isWholeLine: true, className }));
  }

  const decorations: Decoration[] = [];
  for (const mark of marks.toSorted((a, b) => TONES.indexOf(a.tone) - TONES.indexOf(b.tone))) {
    const { first, last } = mark[side];
    if (last > model.getLineCount()) continue;
    const hoverMessage = inertHover(mark.message);
    const callout = side === "after" && mark.callout;
    const after = callout ? { content: callout, inlineClassName: `callout callout-${mark.tone}` } : null;
    decorations.push(decorateLine(first, { hoverMessage, after }));
    for (let line = first; line <= last; line++) {
      if (!untinted.delete(line)) continue;
      const tint = { isWholeLine: true, className: `line-${mark.tone}` };
      decorations.push(decorateLine(line, line === first ? tint : { ...tint, hoverMessage }));
    }
  }
  return decorations;
}

/** The changed lines of one side, less those that only gained or lost a comma. */
function changedLines(
  side: Side,
  changes: monaco.editor.ILineChange[],
  original: monaco.editor.ITextModel,
  modified: monaco.editor.ITextModel,
): Set<number> {
  const textOf = (model: monaco.editor.ITextModel, first: number, last: number): [number, string][] =>
    Array.from({ length: Math.max(Math.min(last, model.getLineCount()) - first + 1, 0) }, (_, offset) => [
      first + offset,
      model.getLineContent(first + offset).replace(/,$/, ""),
    ]);
  const lines = new Set<number>();
  for (const change of changes) {
    // An end of 0 means that the side has no lines in this change.
    const before = change.originalEndLineNumber
      ? textOf(original, change.originalStartLineNumber, change.originalEndLineNumber)
      : [];
    const after = change.modifiedEndLineNumber
      ? textOf(modified, change.modifiedStartLineNumber, change.modifiedEndLineNumber)
      : [];
    const [own, other] = side === "before" ? [before, after] : [after, before];
    for (const [index, [line, text]] of own.entries()) if (text !== other[index]?.[1]) lines.add(line);
  }
  return lines;
}
