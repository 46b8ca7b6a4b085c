import { digitsIn } from "../../json/parse.ts";
import type { Json } from "../../json/value.ts";
import type { Member, SourceDocument, SyntaxWarning } from "./document.ts";
import { duplicateKeysIn } from "./json-errors.ts";
import { type Scan, stringEnd } from "./json-scan.ts";
import { skip } from "./lines.ts";
import { MAX_WARNINGS, unsafeNumber } from "./warnings.ts";

/** A file that may hold several JSON values. */
export type JsonFile = Pick<SourceDocument, "original" | "text" | "positionAt">;

/** Builds the document for a scanned value. `json` is its text as strict JSON. Undefined if it does not parse. */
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
  const digits = warnings.length > 0 ? digitsIn(json) : undefined;
  if (countKeys(value) !== scan.keys) warnings.push(...duplicateKeysIn(json, start));
  const root = memberAt(json, scan.ends, start, "", 0, 0, 0);
  return { ...file, syntax: "json", value, digits, root, warnings };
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

/** Children are found on demand, so a position in a large file costs only the keys on its way. */
function memberAt(
  json: string,
  ends: Scan["ends"],
  base: number,
  key: string,
  start: number,
  keyEnd: number,
  valueStart: number,
): Member {
  const opener = json[valueStart] as string;
  const end =
    ends.get(valueStart) ?? (opener === '"' ? stringEnd(json, valueStart) : skip(SCALAR, json, valueStart));
  const children = (): Member[] | undefined => {
    if (opener !== "{" && opener !== "[") return undefined;
    const members: Member[] = [];
    for (let at = skip(BETWEEN, json, valueStart + 1); at < end - 1; ) {
      const nameEnd = opener === "{" ? stringEnd(json, at) : at;
      const childKey =
        opener === "{" ? (JSON.parse(json.slice(at, nameEnd)) as string) : String(members.length);
      const child = memberAt(json, ends, base, childKey, at, nameEnd, skip(BETWEEN, json, nameEnd));
      members.push(child);
      at = skip(BETWEEN, json, child.end - base);
    }
    return members;
  };
  return {
    key,
    start: base + start,
    keyEnd: base + keyEnd,
    valueStart: base + valueStart,
    end: base + end,
    inFlow: true,
    children,
  };
}
