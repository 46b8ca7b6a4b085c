import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { useNarrow } from "../widgets/useNarrow.ts";
import { decorate } from "./diff-decorations.ts";
import { BASE_OPTIONS, monaco } from "./monaco.ts";
import type { DiffProps } from "./types.ts";

/** A change this near the start is shown with all that leads up to it. */
const TOP_LINES = 6;

export default function MonacoDiff(props: DiffProps): ReactNode {
  const { before, after, beforeLabel, afterLabel, marks, reveal } = props;
  const host = useRef<HTMLDivElement>(null);
  const instance = useRef<monaco.editor.IStandaloneDiffEditor>(null);
  const narrow = useNarrow();
  const handleCursor = useEffectEvent((line: number) => props.onCursorLine?.(line));

  useLayoutEffect(() => {
    const editor = monaco.editor.createDiffEditor(host.current as HTMLElement, {
      ...BASE_OPTIONS,
      readOnly: true,
      renderOverviewRuler: false,
      renderMarginRevertIcon: false,
      renderGutterMenu: false,
      useInlineViewWhenSpaceIsLimited: false,
      enableSplitViewResizing: false,
      lineDecorationsWidth: 18,
      glyphMargin: false,
      // Indentation is depth: a keyword that moved up a level has changed.
      ignoreTrimWhitespace: false,
      folding: false,
      wordWrap: "on",
      wrappingIndent: "indent",
    });
    const left = editor.getOriginalEditor();
    left.onDidChangeCursorPosition(
      ({ position }) => left.hasTextFocus() && handleCursor(position.lineNumber),
    );
    instance.current = editor;
    return () => {
      editor.setModel(null);
      editor.dispose();
    };
  }, []);

  useLayoutEffect(() => {
    // The labels are typed as options of construction, but every update without them resets them.
    const options: monaco.editor.IDiffEditorConstructionOptions = {
      renderSideBySide: !narrow,
      compactMode: narrow,
      lineNumbers: narrow ? "off" : "on",
      originalAriaLabel: beforeLabel,
      modifiedAriaLabel: afterLabel,
    };
    instance.current?.updateOptions(options);
  }, [narrow, beforeLabel, afterLabel]);

  useLayoutEffect(() => {
    const editor = instance.current as monaco.editor.IStandaloneDiffEditor;
    // New models each time: Monaco throws when their text changes under a diff that is being computed.
    const original = monaco.editor.createModel(before, "json");
    const modified = monaco.editor.createModel(after, "json");
    const viewModel = editor.createViewModel({ original, modified });
    editor.setModel(viewModel);
    return () => {
      if (editor.getModel()) editor.setModel(null);
      for (const part of [viewModel, original, modified]) part.dispose();
    };
  }, [before, after]);

  useEffect(() => {
    const editor = instance.current as monaco.editor.IStandaloneDiffEditor;
    const left = editor.getOriginalEditor().createDecorationsCollection();
    const right = editor.getModifiedEditor().createDecorationsCollection();
    const draw = (): void => {
      left.set(decorate("before", editor, marks));
      right.set(decorate("after", editor, marks));
      const [first] = editor.getLineChanges() ?? [];
      if (!marks && first) editor.revealLineNearTop(Math.max(first.modifiedStartLineNumber, 1));
    };
    draw();
    const listener = editor.onDidUpdateDiff(draw);
    return () => {
      listener.dispose();
      left.clear();
      right.clear();
    };
  }, [marks]);

  useEffect(() => {
    const editor = instance.current;
    if (!editor || !reveal) return;
    const left = editor.getOriginalEditor();
    const scroll = (): void => {
      if (reveal.after === undefined) left.revealLineInCenterIfOutsideViewport(reveal.before);
      else if (Math.max(reveal.before, reveal.after) <= TOP_LINES) editor.getModifiedEditor().setScrollTop(0);
      else editor.revealLineInCenterIfOutsideViewport(reveal.after);
    };
    scroll();
    // The lines move once the diff has aligned them.
    const listener = editor.onDidUpdateDiff(scroll);
    const range = new monaco.Range(reveal.before, 1, reveal.before, 1);
    const mark = left.createDecorationsCollection([
      { range, options: { isWholeLine: true, className: "line-focus" } },
    ]);
    return () => {
      listener.dispose();
      mark.clear();
    };
  }, [reveal]);

  return <div ref={host} className="editor" data-meaningful={marks?.length !== 0} />;
}
