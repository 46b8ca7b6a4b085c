import type { monaco } from "./monaco.ts";

/** The least that is worth wrapping a line to. */
const READABLE_COLUMNS = 24;

/**
 * Wrapped lines keep their indentation only while the deepest of them has room left beside it. `options` takes the
 * setting, since a diff editor holds that of its two sides.
 */
export function wrapReadably(
  editor: monaco.editor.ICodeEditor,
  options: Pick<monaco.editor.IEditor, "updateOptions"> = editor,
): void {
  let deepest = 0;
  let applied: "indent" | "none" | undefined;
  const apply = (): void => {
    const wrappingIndent =
      editor.getLayoutInfo().viewportColumn - deepest < READABLE_COLUMNS ? "none" : "indent";
    if (wrappingIndent === applied) return;
    applied = wrappingIndent;
    options.updateOptions({ wrappingIndent });
  };
  const measure = (): void => {
    const lines = editor.getModel()?.getLinesContent() ?? [];
    deepest = lines.reduce((most, line) => Math.max(most, line.search(/\S/)), 0);
    apply();
  };
  editor.onDidChangeModel(measure);
  editor.onDidChangeModelContent(measure);
  editor.onDidLayoutChange(apply);
}
