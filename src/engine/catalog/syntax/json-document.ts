import type { Json } from "../../json/value.ts";
import type { Position } from "../types.ts";
import type { Member, SourceDocument, SyntaxWarning } from "./document.ts";
import { duplicateKeysIn } from "./json-faults.ts";
import { type Scan, scanJson, stringEnd } from "./json-scan.ts";
import { indentStart, lineBreakOf, skip } from "./lines.ts";
import { MAX_WARNINGS, unsafeNumber } from "./warnings.ts";

/** A file that may hold several JSON values. */
export interface JsonFile {
  original: string;
  /** The same, with the `data:` of an event stream turned into spaces. */
  text: string;
  positionAt(offset: number): Position;
}

/** `json` is the strict form of what `scan` covered from `start`. Undefined when it does not parse. */
export function jsonDocument(
  file: JsonFile,
  start: number,
  json: string,
  scan: Scan,
): SourceDocument | undefined {
  let value: Json;
  try {
    value = JSON.parse(json) as Json;
  } catch {
    return undefined;
  }
  const warnings: SyntaxWarning[] = [];
  for (const [from, to] of scan.longNumbers) {
    const warning = unsafeNumber(file.text.slice(from, to), from);
    if (warning && warnings.length < MAX_WARNINGS) warnings.push(warning);
  }
  if (countKeys(value) !== scan.keys) warnings.push(...duplicateKeysIn(json, start));
  return {
    value,
    root: memberAt(json, start, "", 0, 0),
    warnings,
    positionAt: file.positionAt,
    print: (key, member, like) => print(file, key, member, like),
    separator: (like) => `,${newLineLike(file, like) ?? gapOf(file, like)}`,
  };
}

function countKeys(value: Json): number {
  if (typeof value !== "object" || value === null) return 0;
  const children = Array.isArray(value) ? value : Object.values(value);
  let count = Array.isArray(value) ? 0 : children.length;
  for (const child of children) count += countKeys(child);
  return count;
}

const BETWEEN = /[\s,:]*/y;
const SCALAR = /[^\s,\]}]+/y;

/** Children are found on demand, so a position in a large file costs one scan of the values around it. */
function memberAt(json: string, base: number, key: string, start: number, valueStart: number): Member {
  const opener = json[valueStart] as string;
  let end = json.length;
  if (valueStart > 0)
    end = '{["'.includes(opener) ? scanJson(json, valueStart).end : skip(SCALAR, json, valueStart);
  const children = (): Member[] | undefined => {
    if (opener !== "{" && opener !== "[") return undefined;
    const members: Member[] = [];
    for (let at = skip(BETWEEN, json, valueStart + 1); at < end - 1; ) {
      const keyEnd = opener === "{" ? stringEnd(json, at) : at;
      const childKey =
        opener === "{" ? (JSON.parse(json.slice(at, keyEnd)) as string) : String(members.length);
      const child = memberAt(json, base, childKey, at, skip(BETWEEN, json, keyEnd));
      members.push(child);
      at = skip(BETWEEN, json, child.end - base);
    }
    return members;
  };
  return { key, start: base + start, end: base + end, children };
}

/** The line break and indentation before a member that starts its line. */
function newLineLike(file: JsonFile, like: Member): string | undefined {
  const start = indentStart(file.text, like.start);
  if (start === undefined) return undefined;
  return (
    lineBreakOf(file.text.slice(Math.max(0, start - 2), start + 200)) + file.original.slice(start, like.start)
  );
}

function gapOf(file: JsonFile, like: Member): string {
  return file.text.slice(like.start, like.end).includes('": ') ? " " : "";
}

function print(file: JsonFile, key: string | null, value: Json, like: Member): string {
  const newLine = newLineLike(file, like);
  // A value alone on one line stays on one: it may be a record of JSON Lines.
  const isSpread =
    newLine !== undefined && (key !== null || /[\r\n]/.test(file.text.slice(like.start, like.end)));
  const prefix = key === null ? "" : `${JSON.stringify(key)}:${gapOf(file, like)}`;
  if (!isSpread) return prefix + JSON.stringify(value);
  const step = /[[{]\r?\n([ \t]+)\S/.exec(file.original.slice(0, 2000))?.[1] ?? "  ";
  return prefix + JSON.stringify(value, null, step).replaceAll("\n", newLine);
}
