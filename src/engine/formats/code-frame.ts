import type { Colors } from "picocolors/types";
import type { Position } from "../catalog/types.ts";
import { inertLine } from "./plain-text.ts";

const LINES_AFTER = 2;
/** The most characters shown of one line, since a minified file is one long line. */
const WIDTH = 90;

/** The lines of a source from a position on, numbered, with a mark under that position. */
export function codeFrame(source: string, { line, column }: Position, { dim, red }: Colors): string[] {
  const [first, ...after] = source.split(/\r\n|\r|\n/, line + LINES_AFTER).slice(line - 1);
  if (first === undefined) return [];
  const indentOf = (text: string): number => text.search(/\S|$/);
  // The lines that are indented under the first belong to it.
  const end = after.findIndex((text) => indentOf(text) <= indentOf(first));
  const lines = [first, ...(end < 0 ? after : after.slice(0, end))];
  const start = column > indentOf(first) + WIDTH / 2 ? column - 1 - WIDTH / 6 : indentOf(first);
  const cut = (text: string, to: number): string =>
    (start > indentOf(first) ? "…" : "") + inertLine(text.slice(start, to).replaceAll("\t", " "));
  const gutter = (label: string): string => dim(`${label.padStart(String(line + LINES_AFTER).length)} |`);
  const numbered = lines.map(
    (text, index) =>
      `${gutter(String(line + index))} ${cut(text, start + WIDTH)}${text.length > start + WIDTH ? "…" : ""}`,
  );
  return numbered.toSpliced(1, 0, `${gutter("")} ${" ".repeat(cut(first, column - 1).length)}${red("^")}`);
}
