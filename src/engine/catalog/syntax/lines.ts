import { once } from "../../cache/memoize.ts";
import { bisect } from "../../lists.ts";
import type { Position } from "../types.ts";

/** Converts offsets to lines and columns. Lines are indexed on first use, because a valid file needs none. */
export function createPositions(text: string): (offset: number) => Position {
  const lineStarts = once(() => {
    const starts = [text.startsWith("\uFEFF") ? 1 : 0];
    const lineBreak = /\r\n?|\n/g;
    while (lineBreak.test(text)) starts.push(lineBreak.lastIndex);
    return starts;
  });
  return (offset) => {
    const starts = lineStarts();
    const line = bisect(starts.length, (next) => (starts[next] as number) > offset);
    return { line, column: offset - (starts[line - 1] as number) + 1 };
  };
}

/** Where the line starts, if only spaces and tabs come before `offset` on it. */
export function indentStart(text: string, offset: number): number | undefined {
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  return start === 0 || /[\r\n\uFEFF]/.test(text[start - 1] as string) ? start : undefined;
}

export function lineEnd(text: string, offset: number): number {
  return skip(/[^\r\n]*/y, text, offset);
}

/** The offset after what a sticky pattern matches at `offset`, or `offset` itself. */
export function skip(pattern: RegExp, text: string, offset: number): number {
  pattern.lastIndex = offset;
  return pattern.test(text) ? pattern.lastIndex : offset;
}

export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

export function applyEdits(text: string, edits: TextEdit[]): string {
  let result = "";
  let from = 0;
  for (const edit of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(from, edit.start) + edit.text;
    from = Math.max(from, edit.end);
  }
  return result + text.slice(from);
}
