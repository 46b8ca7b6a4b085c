import { visit } from "jsonc-parser";
import { once } from "../../cache/memoize.ts";
import { digitsIn } from "../../json/parse.ts";
import { getChild, type Json, tryParseJson } from "../../json/value.ts";
import type { Member, SourceDocument, SourceFile } from "./document.ts";
import { type Scan, stringEnd } from "./json-scan.ts";
import { skip } from "./lines.ts";
import { duplicateKey, MAX_WARNINGS, unsafeNumber } from "./warnings.ts";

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
