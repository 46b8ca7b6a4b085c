import { type JSONPath, type JSONVisitor, visit } from "jsonc-parser";
import { joinPointer } from "../../engine/json/pointer.ts";
import type { LineRange, PrintedJson } from "./print-json.ts";

/** Finds the lines of the values in a JSON text that the user may have laid out, or left incomplete. */
export function locateJson(text: string): PrintedJson {
  const ranges = new Map<string, LineRange>([["", { first: 1, last: 1 }]]);
  const open: LineRange[] = [];
  let lastLine = 0;
  const add = (line: number, path: () => JSONPath): LineRange => {
    const range = { first: line + 1, last: line + 1 };
    if (range.first > lastLine) ranges.set(joinPointer("", ...path()), range);
    lastLine = range.first;
    return range;
  };
  const begin: JSONVisitor["onObjectBegin"] = (_offset, _length, line, _column, path) =>
    void open.push(add(line, path));
  const end: JSONVisitor["onObjectEnd"] = (_offset, _length, line) =>
    void Object.assign(open.pop() ?? {}, { last: line + 1 });
  visit(text, {
    onObjectBegin: begin,
    onArrayBegin: begin,
    onObjectEnd: end,
    onArrayEnd: end,
    onLiteralValue: (_value, _offset, _length, line, _column, path) => void add(line, path),
  });
  return { text, ranges };
}
