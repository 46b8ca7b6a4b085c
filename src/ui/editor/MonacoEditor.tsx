import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { documentFor, type TextDocument } from "./documents.ts";
import { BASE_OPTIONS, completeFrom, inertHover, monaco } from "./monaco.ts";
import type { EditorProps, LineAction, Marker } from "./types.ts";
import { wrapReadably } from "./wrapping.ts";

const COMPACT: monaco.editor.IEditorOptions = {
  lineNumbers: "off",
  folding: false,
  lineDecorationsWidth: 12,
  overviewRulerLanes: 0,
  guides: { indentation: false },
};

/** The pixels left above a line that is scrolled to: two lines. */
const REVEAL_MARGIN = 38;

interface Props extends EditorProps {
  /** Gets the editor when it is created, and null when it is closed. */
  onEditor?(editor: monaco.editor.ICodeEditor | null): void;
}

export default function MonacoEditor(props: Props): ReactNode {
  const { label, value, language, markers, actions, highlight, compact, documentKey, onEditor } = props;
  const readOnly = !props.onChange;
  // Code wraps, so that code from a shared link cannot hide beyond the right edge.
  const wraps = props.wraps || compact || readOnly || language === "typescript";
  const host = useRef<HTMLDivElement>(null);
  const instance = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  /** The text last passed between the page and the editor. Used to tell the page's changes from the user's. */
  const known = useRef<string>(undefined);
  const latest = useEffectEvent(() => props);
  /** `isFresh` is true until the document gets its first highlight in this editor. */
  const opened = useRef<{ shown: TextDocument; isFresh: boolean }>(undefined);

  useLayoutEffect(() => {
    const editor = monaco.editor.create(host.current as HTMLElement, {
      ...BASE_OPTIONS,
      ...(compact && COMPACT),
      wordWrap: wraps ? "on" : "off",
      model: null,
      quickSuggestions: { other: true, strings: language === "json" },
      wordBasedSuggestions: "off",
    });
    instance.current = editor;
    onEditor?.(editor);
    if (wraps) wrapReadably(editor);
    // The panes around it may grow in answer to a key press.
    editor.onDidLayoutChange(
      () => editor.hasTextFocus() && editor.revealPosition(editor.getPosition() as monaco.Position),
    );
    editor.onDidChangeModelContent(({ changes, isUndoing, isRedoing }) => {
      const before = known.current ?? "";
      const text = editor.getValue();
      if (isSameText(text, before)) return;
      known.current = text;
      const isOverwritten = changes.some(({ rangeLength }) => rangeLength > Math.max(before.length / 2, 1));
      latest().onChange?.(text, isOverwritten && !isUndoing && !isRedoing);
    });
    editor.onDidChangeCursorPosition(
      ({ position }) => editor.hasTextFocus() && latest().onCursorLine?.(position.lineNumber),
    );
    editor.addAction({
      id: "run",
      label: "Run",
      keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter],
      run: () => latest().onRun?.(),
    });
    return () => {
      if (opened.current) opened.current.shown.viewState = editor.saveViewState();
      opened.current = undefined;
      onEditor?.(null);
      editor.dispose();
    };
  }, [language, compact, wraps, onEditor]);

  useLayoutEffect(() => {
    const readOnlyMessage = inertHover(props.readOnlyReason ?? "This text is read-only.");
    instance.current?.updateOptions({ readOnly, readOnlyMessage, ariaLabel: label });
  }, [language, compact, wraps, readOnly, props.readOnlyReason, label]);

  useLayoutEffect(() => {
    const editor = instance.current as monaco.editor.IStandaloneCodeEditor;
    const shown = documentFor(documentKey, value, language);
    if (opened.current) opened.current.shown.viewState = editor.saveViewState();
    editor.setModel(shown.model);
    editor.layout();
    editor.restoreViewState(shown.viewState);
    opened.current = { shown, isFresh: true };
    known.current = shown.model.getValue();
  }, [language, compact, wraps, documentKey]);

  useLayoutEffect(() => {
    const editor = instance.current as monaco.editor.IStandaloneCodeEditor;
    const model = editor.getModel();
    const before = known.current ?? "";
    if (!model || isSameText(value, before)) return;
    known.current = value;
    const viewState = editor.saveViewState();
    if (readOnly || before === "") model.setValue(value);
    else {
      // Replace the text with an edit, so that undo restores the old text.
      model.pushStackElement();
      model.pushEditOperations([], [{ range: model.getFullModelRange(), text: value }], () => null);
      model.pushStackElement();
    }
    if (compact) editor.setPosition({ lineNumber: 1, column: 1 });
    else editor.restoreViewState(viewState);
  }, [value, readOnly, compact, documentKey]);

  useEffect(() => {
    const model = instance.current?.getModel();
    return model && props.completeFrom ? completeFrom(model, props.completeFrom) : undefined;
  }, [props.completeFrom, documentKey]);

  useEffect(() => {
    const model = instance.current?.getModel();
    if (!model) return;
    const converted = (markers ?? []).map((marker) => ({
      ...rangeOf(marker, model),
      severity: monaco.MarkerSeverity[marker.severity === "error" ? "Error" : "Warning"],
      message: marker.message,
    }));
    monaco.editor.setModelMarkers(model, "wiretype", converted);
  }, [markers]);

  useEffect(() => {
    const editor = instance.current as monaco.editor.IStandaloneCodeEditor;
    const widgets = (actions ?? []).map(buttonFor);
    for (const widget of widgets) editor.addContentWidget(widget);
    return () => {
      for (const widget of widgets) editor.removeContentWidget(widget);
    };
  }, [actions]);

  useEffect(() => {
    const editor = instance.current;
    if (!editor || !highlight || !opened.current) return;
    const { shown, isFresh } = opened.current;
    const { line } = highlight;
    // Never scroll away from where the user types.
    if (!editor.hasTextFocus() && !(isFresh && shown.revealedLine === line)) {
      const top = editor.getTopForLineNumber(line);
      const offset = top - editor.getScrollTop();
      if (offset < 0 || offset > editor.getLayoutInfo().height - 2 * REVEAL_MARGIN)
        editor.setScrollTop(top - REVEAL_MARGIN);
    }
    shown.revealedLine = line;
    opened.current.isFresh = false;
    const options = { isWholeLine: true, className: "line-focus" };
    const tint = editor.createDecorationsCollection([{ range: new monaco.Range(line, 1, line, 1), options }]);
    return () => tint.clear();
  }, [highlight]);

  return <div ref={host} className="editor" />;
}

function buttonFor({ line, label, title, run }: LineAction): monaco.editor.IContentWidget {
  const button = document.createElement("button");
  Object.assign(button, { className: "line-action", textContent: label, title, onclick: run });
  // Monaco moves a column that is too large to the end of the line.
  const position = { lineNumber: line, column: Number.MAX_SAFE_INTEGER };
  return {
    suppressMouseDown: true,
    getId: () => `action ${line}`,
    getDomNode: () => button,
    getPosition: () => ({ position, preference: [monaco.editor.ContentWidgetPositionPreference.EXACT] }),
  };
}

/** Compares texts without their line endings, which Monaco normalizes. */
function isSameText(a: string, b: string): boolean {
  return a === b || a.replace(/\r\n?/g, "\n") === b.replace(/\r\n?/g, "\n");
}

function rangeOf(marker: Marker, model: monaco.editor.ITextModel): monaco.IRange {
  if ("line" in marker) {
    const line = Math.min(marker.line, model.getLineCount());
    const start = model.getLineFirstNonWhitespaceColumn(line);
    return new monaco.Range(line, start, line, model.getLineMaxColumn(line));
  }
  if ("position" in marker) {
    const { line, column } = marker.position;
    const start = model.validatePosition({ lineNumber: line, column });
    const end = Math.max(model.getWordAtPosition(start)?.endColumn ?? 0, column + 1);
    return new monaco.Range(line, column, line, end);
  }
  const root = parseTree(model.getValue());
  const found = root && findNodeAtLocation(root, [...marker.path]);
  // A missing key is marked at the brace of the object that lacks it.
  const node = found ?? (root && findNodeAtLocation(root, marker.path.slice(0, -1))) ?? root;
  const key = found?.parent?.type === "property" ? found.parent.children?.[0] : undefined;
  const isLeaf = found && !found.children;
  const { offset = 0, length = 1 } = isLeaf ? found : (key ?? { offset: node?.offset });
  return monaco.Range.fromPositions(model.getPositionAt(offset), model.getPositionAt(offset + length));
}
