import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef, useState } from "react";
import { changedLines, decorate } from "./diff-decorations.ts";
import { isNearTop, positionFor, takeReveal } from "./diff-position.ts";
import { BASE_OPTIONS, markLines, monaco } from "./monaco.ts";
import type { DiffProps } from "./types.ts";
import { wrapReadably } from "./wrapping.ts";

export function TwoColumnDiff(props: DiffProps): ReactNode {
  const { before, after, beforeLabel, afterLabel, marks, reveal, documentKey } = props;
  const host = useRef<HTMLDivElement>(null);
  const instance = useRef<monaco.editor.IStandaloneDiffEditor>(null);
  const handleCursor = useEffectEvent((line: number) => props.onCursorLine?.(line));
  const position = useMemo(() => positionFor(documentKey), [documentKey]);
  /** Lines move while Monaco aligns the diff, so decorations and scrolling wait until it has finished. */
  const [aligned, setAligned] = useState<{ before: string; after: string }>();
  const shown = aligned?.before === before && aligned.after === after ? aligned : undefined;
  /** Updates the options, always with the labels: Monaco resets them in an update that leaves them out. */
  const update = useEffectEvent((options: monaco.editor.IDiffEditorConstructionOptions) => {
    const labelled = { ...options, originalAriaLabel: beforeLabel, modifiedAriaLabel: afterLabel };
    instance.current?.updateOptions(labelled);
  });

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
      // Indentation shows nesting, so a keyword that moved up a level must count as changed.
      ignoreTrimWhitespace: false,
      folding: false,
      wordWrap: "on",
    });
    const left = editor.getOriginalEditor();
    left.onDidChangeCursorPosition(
      ({ position }) => left.hasTextFocus() && handleCursor(position.lineNumber),
    );
    instance.current = editor;
    wrapReadably(left, { updateOptions: (options) => queueMicrotask(() => update(options)) });
    return () => {
      instance.current = null;
      editor.setModel(null);
      editor.dispose();
    };
  }, []);

  useLayoutEffect(() => update({}), [beforeLabel, afterLabel]);

  useLayoutEffect(() => {
    const editor = instance.current as monaco.editor.IStandaloneDiffEditor;
    // New models each time: Monaco throws when their text changes under a diff that is being computed.
    const original = monaco.editor.createModel(before, "json");
    const modified = monaco.editor.createModel(after, "json");
    const viewModel = editor.createViewModel({ original, modified });
    editor.setModel(viewModel);
    const listener = editor.onDidUpdateDiff(() => editor.getLineChanges() && setAligned({ before, after }));
    return () => {
      listener.dispose();
      if (instance.current) editor.setModel(null);
      for (const part of [viewModel, original, modified]) part.dispose();
    };
  }, [before, after]);

  useLayoutEffect(() => {
    const left = instance.current?.getOriginalEditor();
    if (!left || !shown) return;
    left.setScrollTop(left.getTopForLineNumber(position.line) + position.offset);
    const listener = left.onDidScrollChange(({ scrollTop, scrollTopChanged }) => {
      const line = left.getVisibleRanges()[0]?.startLineNumber;
      if (scrollTopChanged && line)
        Object.assign(position, { line, offset: scrollTop - left.getTopForLineNumber(line) });
    });
    return () => listener.dispose();
  }, [shown, position]);

  useEffect(() => {
    const editor = instance.current;
    const models = editor?.getModel();
    if (!editor || !models || !shown) return;
    const changes = editor.getLineChanges() ?? [];
    const changed = changedLines(changes, models);
    const drawn = (["before", "after"] as const).map((side) => {
      const half = side === "before" ? editor.getOriginalEditor() : editor.getModifiedEditor();
      const model = side === "before" ? models.original : models.modified;
      return half.createDecorationsCollection(
        decorate({ side, model, changed: changed[side], lineOf: (line) => line }, marks),
      );
    });
    if (!marks && changes[0]) editor.revealLineNearTop(Math.max(changes[0].modifiedStartLineNumber, 1));
    return () => {
      for (const each of drawn) each.clear();
    };
  }, [marks, shown]);

  useEffect(() => {
    const editor = instance.current;
    if (!editor || !reveal || !shown) return;
    const left = editor.getOriginalEditor();
    if (takeReveal(position, reveal)) {
      if (isNearTop(reveal)) left.setScrollTop(0);
      else if (reveal.after === undefined) left.revealLineInCenterIfOutsideViewport(reveal.before);
      else editor.revealLineInCenterIfOutsideViewport(reveal.after);
    }
    return markLines(left, { first: reveal.before, last: reveal.before });
  }, [reveal, shown, position]);

  return <div ref={host} className="editor" />;
}
