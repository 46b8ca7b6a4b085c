import type { monaco } from "./monaco.ts";

/** The narrowest width at which a wrapped line is still readable. */
const READABLE_COLUMNS = 24;

/** Wrapped lines keep their indentation only while the deepest line has enough room. */
export function wrapReadably(editor: monaco.editor.ICodeEditor): void {
  let deepest = 0;
  const apply = (): void => {
    const isNarrow = editor.getLayoutInfo().viewportColumn - deepest < READABLE_COLUMNS;
    const wrappingIndent = isNarrow ? "none" : "indent";
    if (editor.getRawOptions().wrappingIndent !== wrappingIndent) editor.updateOptions({ wrappingIndent });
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
