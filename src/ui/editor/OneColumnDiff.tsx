import { type ReactNode, useEffect, useEffectEvent, useLayoutEffect, useMemo, useRef } from "react";
import { decorate } from "./diff-decorations.ts";
import { isNearTop, positionFor, takeReveal } from "./diff-position.ts";
import { interleave } from "./interleave.ts";
import { BASE_OPTIONS, markLines, monaco } from "./monaco.ts";
import type { DiffProps, DiffSide } from "./types.ts";
import { wrapReadably } from "./wrapping.ts";

/** The diff for narrow screens. Monaco's own inline diff is not used: its removed lines cannot be decorated. */
export function OneColumnDiff(props: DiffProps): ReactNode {
  const { before, after, beforeLabel, afterLabel, marks, reveal, documentKey } = props;
  const host = useRef<HTMLDivElement>(null);
  const instance = useRef<monaco.editor.IStandaloneCodeEditor>(null);
  const position = useMemo(() => positionFor(documentKey), [documentKey]);
  const lines = useMemo(() => interleave(before, after), [before, after]);
  /** For each side, maps its line numbers to those in the single column. */
  const shownAt = useMemo(() => {
    const numbers = (side: DiffSide): Map<number | undefined, number> =>
      new Map(lines.map((line, index) => [line[side], index + 1]));
    return { before: numbers("before"), after: numbers("after") };
  }, [lines]);
  const lineBefore = useEffectEvent(
    (line: number) => lines.slice(0, line).findLast(({ before }) => before)?.before ?? 1,
  );
  const handleCursor = useEffectEvent((line: number) => props.onCursorLine?.(line));

  useLayoutEffect(() => {
    const editor = monaco.editor.create(host.current as HTMLElement, {
      ...BASE_OPTIONS,
      language: "json",
      readOnly: true,
      lineNumbers: "off",
      lineDecorationsWidth: 18,
      folding: false,
      wordWrap: "on",
    });
    editor.onDidChangeCursorPosition(
      ({ position }) => editor.hasTextFocus() && handleCursor(lineBefore(position.lineNumber)),
    );
    wrapReadably(editor);
    instance.current = editor;
    return () => editor.dispose();
  }, []);

  useLayoutEffect(() => {
    instance.current?.updateOptions({ ariaLabel: `From ${beforeLabel} to ${afterLabel}` });
  }, [beforeLabel, afterLabel]);

  useLayoutEffect(() => {
    const editor = instance.current as monaco.editor.IStandaloneCodeEditor;
    const topOf = (line: number): number => editor.getTopForLineNumber(shownAt.before.get(line) ?? 1);
    editor.setValue(lines.map(({ text }) => text).join("\n"));
    editor.setScrollTop(topOf(position.line) + position.offset);
    const listener = editor.onDidScrollChange(({ scrollTop, scrollTopChanged }) => {
      const line = lineBefore(editor.getVisibleRanges()[0]?.startLineNumber ?? 1);
      if (scrollTopChanged) Object.assign(position, { line, offset: scrollTop - topOf(line) });
    });
    return () => listener.dispose();
  }, [lines, shownAt, position]);

  useEffect(() => {
    const editor = instance.current;
    const model = editor?.getModel();
    if (!editor || !model) return;
    const changes = lines.filter((line) => !line.before || !line.after);
    const decorations = (["before", "after"] as const).flatMap((side) => {
      const changed = changes.flatMap((line) => line[side] ?? []);
      const lineOf = (line: number): number | undefined => shownAt[side].get(line);
      const signs = changed.map((line) => ({
        range: new monaco.Range(lineOf(line) ?? 1, 1, lineOf(line) ?? 1, 1),
        options: { firstLineDecorationClassName: `sign-${side}` },
      }));
      return [...signs, ...decorate({ side, model, changed, lineOf }, marks)];
    });
    const drawn = editor.createDecorationsCollection(decorations);
    if (!marks && changes[0]) editor.revealLineNearTop(lines.indexOf(changes[0]) + 1);
    return () => drawn.clear();
  }, [lines, shownAt, marks]);

  useEffect(() => {
    const editor = instance.current;
    if (!editor || !reveal) return;
    const line = shownAt.before.get(reveal.before) ?? 1;
    if (takeReveal(position, reveal)) {
      if (isNearTop(reveal)) editor.setScrollTop(0);
      else editor.revealLineInCenterIfOutsideViewport(line);
    }
    return markLines(editor, { first: line, last: line });
  }, [reveal, shownAt, position]);

  return <div ref={host} className="editor" />;
}
