import { findNodeAtLocation, parseTree } from "jsonc-parser";
import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useRef } from "react";
import { BASE_OPTIONS, completeFrom, monaco } from "./monaco.ts";
import type { EditorProps, Marker } from "./types.ts";

const COMPACT: monaco.editor.IEditorOptions = {
  lineNumbers: "off",
  folding: false,
  lineDecorationsWidth: 12,
  wordWrap: "on",
  wrappingIndent: "indent",
  overviewRulerLanes: 0,
  guides: { indentation: false },
};

export default function MonacoEditor(props: EditorProps): ReactNode {
  const { label, value, language, markers, highlight, compact, documentKey } = props;
  const readOnly = !props.onChange;
  const host = useRef<HTMLDivElement>(null);
  const instance = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  /** The editor's text as the page knows it, to tell the page's changes from the user's. */
  const known = useRef(value);
  const knownKey = useRef(documentKey);

  const handleChange = useEffectEvent((text: string) => props.onChange?.(text));
  const handleCursor = useEffectEvent((line: number) => props.onCursorLine?.(line));
  const handleRun = useEffectEvent(() => props.onRun?.());

  useLayoutEffect(() => {
    const model = monaco.editor.createModel(known.current, language);
    model.updateOptions({ tabSize: 2 });
    const editor = monaco.editor.create(host.current as HTMLElement, {
      ...BASE_OPTIONS,
      // Code wraps, so that none of a stranger's can hide beyond the edge.
      ...((readOnly || language === "typescript") && { wordWrap: "on", wrappingIndent: "deepIndent" }),
      ...(compact && COMPACT),
      model,
      readOnly,
      ariaLabel: label,
      quickSuggestions: { other: true, strings: language === "json" },
      wordBasedSuggestions: "off",
    });
    instance.current = editor;
    editor.onDidChangeModelContent(() => {
      const text = model.getValue();
      if (text === known.current.replace(/\r\n|\r|\n/g, model.getEOL())) return;
      known.current = text;
      handleChange(text);
    });
    editor.onDidChangeCursorPosition(
      ({ position }) => editor.hasTextFocus() && handleCursor(position.lineNumber),
    );
    editor.addAction({
      id: "run",
      label: "Run",
      keybindings: [monaco.KeyMod.CtrlCmd | monaco.KeyCode.Enter],
      run: () => handleRun(),
    });
    return () => {
      editor.dispose();
      model.dispose();
    };
  }, [language, compact, readOnly, label]);

  useLayoutEffect(() => {
    const model = instance.current?.getModel();
    const isAnother = documentKey !== knownKey.current;
    if (!model || (value === known.current && !isAnother)) return;
    const startsAfresh = readOnly || isAnother || known.current === "";
    known.current = value;
    knownKey.current = documentKey;
    if (startsAfresh) return model.setValue(value);
    // As an edit, so that undo brings back what was there.
    model.pushStackElement();
    model.pushEditOperations([], [{ range: model.getFullModelRange(), text: value }], () => null);
    model.pushStackElement();
    instance.current?.setPosition({ lineNumber: 1, column: 1 });
  }, [value, readOnly, documentKey]);

  useEffect(() => {
    const model = instance.current?.getModel();
    if (model && props.completeFrom) completeFrom(model, props.completeFrom);
  }, [props.completeFrom]);

  useEffect(() => {
    const model = instance.current?.getModel();
    if (model)
      monaco.editor.setModelMarkers(
        model,
        "wiretype",
        (markers ?? []).map((each) => place(each, model)),
      );
  }, [markers]);

  useEffect(() => {
    const editor = instance.current;
    if (!editor || !highlight) return;
    const range = new monaco.Range(highlight.first, 1, highlight.last, 1);
    if (!highlight.stay) editor.revealLineInCenterIfOutsideViewport(highlight.first);
    const marks = editor.createDecorationsCollection([
      { range, options: { isWholeLine: true, className: "line-focus" } },
    ]);
    return () => marks.clear();
  }, [highlight]);

  return <div ref={host} className="editor" />;
}

function place(marker: Marker, model: monaco.editor.ITextModel): monaco.editor.IMarkerData {
  const severity = marker.severity === "error" ? monaco.MarkerSeverity.Error : monaco.MarkerSeverity.Warning;
  return { ...rangeOf(marker, model), severity, message: marker.message };
}

function rangeOf(marker: Marker, model: monaco.editor.ITextModel): monaco.IRange {
  if ("position" in marker) {
    const { line, column } = marker.position;
    return new monaco.Range(line, column, line, column + 1);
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
