import type { LineRange } from "../widgets/print-json.ts";
import { inertHover, monaco } from "./monaco.ts";
import type { DiffMark } from "./types.ts";

type Side = "before" | "after";
type Decoration = monaco.editor.IModelDeltaDecoration;

/** Colours the changed lines that a mark explains. The others keep the theme's grey, as cosmetic. */
export function decorate(
  side: Side,
  editor: monaco.editor.ICodeEditor,
  changes: monaco.editor.ILineChange[],
  marks: DiffMark[] | undefined,
): Decoration[] {
  const model = editor.getModel();
  if (!model) return [];
  const changed = changes.map((change) => linesOf(change, side)).filter(({ last }) => last > 0);
  if (!marks) return changed.map((lines) => tinted(lines, side === "before" ? "error" : "ok"));

  const decorations: Decoration[] = [];
  for (const mark of marks) {
    const { first, last } = mark[side];
    if (last > model.getLineCount()) continue;
    for (const lines of changed) {
      const shared = { first: Math.max(first, lines.first), last: Math.min(last, lines.last) };
      if (shared.first <= shared.last) decorations.push(tinted(shared, mark.tone, mark.message));
    }
    const callout = side === "after" && mark.callout;
    decorations.push({
      range: new monaco.Range(first, 1, first, model.getLineMaxColumn(first)),
      options: {
        hoverMessage: inertHover(mark.message),
        ...(callout && { after: { content: callout, inlineClassName: `callout callout-${mark.tone}` } }),
      },
    });
  }
  return decorations;
}

function linesOf(change: monaco.editor.ILineChange, side: Side): LineRange {
  return side === "before"
    ? { first: change.originalStartLineNumber, last: change.originalEndLineNumber }
    : { first: change.modifiedStartLineNumber, last: change.modifiedEndLineNumber };
}

function tinted({ first, last }: LineRange, tone: DiffMark["tone"], message?: string): Decoration {
  return {
    range: new monaco.Range(first, 1, last, Number.MAX_SAFE_INTEGER),
    options: {
      isWholeLine: true,
      className: `line-${tone}`,
      hoverMessage: message ? inertHover(message) : null,
    },
  };
}
