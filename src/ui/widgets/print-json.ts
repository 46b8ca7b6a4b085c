import { type Digits, scalarText } from "../../engine/json/digits.ts";
import { joinPointer, type Path } from "../../engine/json/pointer.ts";
import { isObject, type Json } from "../../engine/json/value.ts";

/** A range of lines, counted from 1, with both ends included. */
export interface LineRange {
  first: number;
  last: number;
}

export interface PrintedJson {
  text: string;
  /** The lines of each value that starts a line, parents before children. */
  ranges: Map<string, LineRange>;
}

const INLINE_WIDTH = 36;

/** Indented JSON in which a small object or list of plain values keeps to one line. */
export function printJson(root: Json, digits?: Digits): PrintedJson {
  const lines: string[] = [];
  const ranges = new Map<string, LineRange>();

  const print = (value: Json, pointer: string, indent: string, label: string, comma: string): void => {
    const range = { first: lines.length + 1, last: 0 };
    ranges.set(pointer, range);
    const inline = inlineForm(value, pointer === "" ? 0 : INLINE_WIDTH, (member, ...key) =>
      scalarText(member, joinPointer(pointer, ...key), digits),
    );
    if (inline !== null) lines.push(indent + label + inline + comma);
    else {
      const isList = Array.isArray(value);
      const members = Object.entries(value as object) as [string, Json][];
      lines.push(indent + label + (isList ? "[" : "{"));
      for (const [index, [key, member]] of members.entries()) {
        const name = isList ? "" : `${JSON.stringify(key)}: `;
        print(member, joinPointer(pointer, key), `${indent}  `, name, index < members.length - 1 ? "," : "");
      }
      lines.push(indent + (isList ? "]" : "}") + comma);
    }
    range.last = lines.length;
  };

  print(root, "", "", "", "");
  return { text: lines.join("\n"), ranges };
}

function inlineForm(
  value: Json,
  width: number,
  textOf: (member: Json, ...key: Path) => string,
): string | null {
  if (typeof value !== "object" || value === null) return textOf(value);
  const members = Object.entries(value);
  if (members.length === 0) return JSON.stringify(value);
  if (members.length > width || members.some(([, member]) => typeof member === "object" && member !== null)) {
    return null;
  }
  const text = isObject(value)
    ? `{ ${members.map(([key, member]) => `${JSON.stringify(key)}: ${textOf(member, key)}`).join(", ")} }`
    : `[${value.map((item, index) => textOf(item, index)).join(", ")}]`;
  return text.length <= width ? text : null;
}

/** The lines of the value at `pointer`, or of its nearest ancestor that starts a line. */
export function rangeOf({ ranges }: PrintedJson, pointer: string): LineRange {
  let nearest = pointer;
  while (!ranges.has(nearest)) nearest = nearest.slice(0, Math.max(nearest.lastIndexOf("/"), 0));
  return ranges.get(nearest) as LineRange;
}

/** The JSON pointer of the innermost value that covers a line. */
export function pointerAtLine({ ranges }: PrintedJson, line: number): string {
  let innermost = "";
  for (const [pointer, { first, last }] of ranges) if (first <= line && line <= last) innermost = pointer;
  return innermost;
}
