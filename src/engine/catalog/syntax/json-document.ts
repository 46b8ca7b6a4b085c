import { visit } from "jsonc-parser";
import { once } from "../../cache/memoize.ts";
import { isRounded } from "../../json/digits.ts";
import { digitsIn } from "../../json/parse.ts";
import { getChild, type Json, tryParseJson } from "../../json/value.ts";
import { MAX_DEPTH } from "../limits.ts";
import type { Member, Range, SourceDocument, SourceFile } from "./document.ts";
import { lineEnd, skip, type TextEdit } from "./lines.ts";
import { duplicateKey, MAX_WARNINGS, unsafeNumber } from "./warnings.ts";

/** What a scan of a JSON value finds, beyond what `JSON.parse` returns. The scan does not check syntax. */
interface Scan {
  end: number;
  state: "closed" | "open" | "too-deep";
  /** How many keys are written, duplicates included. */
  keys: number;
  /** Where each object and array ends, by where it starts. */
  ends: Map<number, number>;
  /** These make the scanned text strict JSON: comments and trailing commas become spaces, so that offsets hold. */
  blanks: TextEdit[];
  /** The numbers that JavaScript rounds. */
  rounded: Range[];
}

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
const NUMBER = /[-+.\deE]+/y;

/** The offset after the string that opens at `start`, or -1 if it does not close on its line. */
function stringEnd(text: string, start: number): number {
  for (let i = start + 1; i < text.length; i++) {
    const code = text.charCodeAt(i);
    if (code === QUOTE) return i + 1;
    if (code === BACKSLASH) i++;
    else if (code === 0x0a || code === 0x0d) break;
  }
  return -1;
}

/** Scans the object, array or string at `start`. With `JSON.parse` after it, far faster than a tokenizer. */
export function scanJson(text: string, start: number): Scan {
  const scan: Scan = { end: text.length, state: "open", keys: 0, ends: new Map(), blanks: [], rounded: [] };
  const stop = (end: number, state: Scan["state"]): Scan => Object.assign(scan, { end, state });
  const blank = (from: number, to: number): number =>
    scan.blanks.push({ start: from - start, end: to - start, text: " ".repeat(to - from) });
  const open: number[] = [];
  let comma = -1;
  for (let i = start; i < text.length; ) {
    if (text.charCodeAt(i) <= SPACE) {
      i++;
      continue;
    }
    const character = text[i] as string;
    let next = i + 1;
    if (character === '"') {
      next = stringEnd(text, i);
      if (next < 0) return stop(lineEnd(text, i), "open");
    } else if (character === ":") {
      scan.keys++;
    } else if (character === "{" || character === "[") {
      if (open.push(i) > MAX_DEPTH) return stop(i, "too-deep");
    } else if (character === "}" || character === "]") {
      if (comma >= 0) blank(comma, comma + 1);
      scan.ends.set(open.pop() as number, next);
    } else if (character === "/" && (text[next] === "/" || text[next] === "*")) {
      next = text[next] === "/" ? lineEnd(text, i) : text.indexOf("*/", i + 2) + 2;
      if (next < i + 2) return scan;
      blank(i, next);
      i = next;
      continue;
    } else if (character === "-" || (character >= "0" && character <= "9")) {
      next = skip(NUMBER, text, i);
      if (next - i > 4 && isRounded(text.slice(i, next))) scan.rounded.push([i, next]);
    }
    if (open.length === 0) return stop(next, "closed");
    comma = character === "," ? i : -1;
    i = next;
  }
  return scan;
}

/** Builds the document for a scanned value. `json` is its text as strict JSON. Undefined if it does not parse. */
export function jsonDocument(
  file: SourceFile,
  start: number,
  json: string,
  scan: Scan,
): SourceDocument | undefined {
  const value = tryParseJson(json);
  if (value === undefined) return undefined;
  const { text, positionAt } = file;
  const duplicates = countKeys(value) === scan.keys ? [] : duplicateKeysIn(json);
  const problems = [
    ...scan.rounded
      .slice(0, MAX_WARNINGS)
      .map(([from, to]) => unsafeNumber(text.slice(from, to), positionAt(from))),
    ...duplicates
      .slice(0, MAX_WARNINGS)
      .map(([key, offset]) => duplicateKey(key, positionAt(start + offset))),
  ];
  const digits = scan.rounded.length > 0 ? digitsIn(json) : undefined;
  return { ...file, syntax: "json", root: memberAt(text, scan, "", value, start, start), digits, problems };
}

function countKeys(value: Json): number {
  if (typeof value !== "object" || value === null) return 0;
  const children = Array.isArray(value) ? value : Object.values(value);
  let count = Array.isArray(value) ? 0 : children.length;
  for (const child of children) count += countKeys(child);
  return count;
}

function duplicateKeysIn(json: string): [key: string, offset: number][] {
  const duplicates: [string, number][] = [];
  const open: Set<string>[] = [];
  visit(json, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(key, offset) {
      if (open.at(-1)?.has(key)) duplicates.push([key, offset]);
      open.at(-1)?.add(key);
    },
  });
  return duplicates;
}

const BETWEEN = /(?:[\s,:]+|\/\/[^\r\n]*|\/\*.*?\*\/)*/sy;
const SCALAR = /[^\s,/\]}]+/y;

/** Children are found on demand, so a position in a large file costs only the keys on its way. */
function memberAt(text: string, scan: Scan, key: string, value: Json, start: number, keyEnd: number): Member {
  const valueStart = skip(BETWEEN, text, keyEnd);
  const opener = text[valueStart];
  const end =
    scan.ends.get(valueStart) ??
    (opener === '"' ? stringEnd(text, valueStart) : skip(SCALAR, text, valueStart));
  const children = once(() => {
    const members: Member[] = [];
    if (opener !== "{" && opener !== "[") return members;
    for (let at = skip(BETWEEN, text, valueStart + 1); at < end - 1; ) {
      const nameEnd = opener === "{" ? stringEnd(text, at) : at;
      const name: string = opener === "{" ? JSON.parse(text.slice(at, nameEnd)) : String(members.length);
      const child = memberAt(text, scan, name, getChild(value, name) ?? null, at, nameEnd);
      members.push(child);
      at = skip(BETWEEN, text, child.end);
    }
    return members;
  });
  return { key, value, start, keyEnd, valueStart, end, children };
}
