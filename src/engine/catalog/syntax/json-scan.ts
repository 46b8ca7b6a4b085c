import { MAX_DEPTH } from "../limits.ts";
import { lineEnd, skip } from "./lines.ts";

/** What a scan of a JSON value finds, beyond what `JSON.parse` returns. The scan does not check syntax. */
export interface Scan {
  end: number;
  state: "closed" | "open" | "too-deep";
  /** How many keys are written, duplicates included. */
  keys: number;
  /** Where each object and array ends, by where it starts. Both count from the start of the scan. */
  ends: Map<number, number>;
  /** Comments and trailing commas. */
  nonStandard: [start: number, end: number][];
  /** Numbers with enough digits, or a large enough exponent, to be out of range. */
  longNumbers: [start: number, end: number][];
}

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const SPACE = 0x20;
const NUMBER = /[-+.\deE]+/y;

/** The offset after the string that opens at `start`, or -1 if it does not close on its line. */
export function stringEnd(text: string, start: number): number {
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
  const scan: Scan = {
    end: text.length,
    state: "open",
    keys: 0,
    ends: new Map(),
    nonStandard: [],
    longNumbers: [],
  };
  const stop = (end: number, state: Scan["state"]): Scan => Object.assign(scan, { end, state });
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
      if (comma >= 0) scan.nonStandard.push([comma, comma + 1]);
      scan.ends.set((open.pop() as number) - start, next - start);
    } else if (character === "/" && (text[next] === "/" || text[next] === "*")) {
      next = text[next] === "/" ? lineEnd(text, i) : text.indexOf("*/", i + 2) + 2;
      if (next < i + 2) return scan;
      scan.nonStandard.push([i, next]);
      i = next;
      continue;
    } else if (character === "-" || (character >= "0" && character <= "9")) {
      next = skip(NUMBER, text, i);
      if (next - i > 4) scan.longNumbers.push([i, next]);
    }
    if (open.length === 0) return stop(next, "closed");
    comma = character === "," ? i : -1;
    i = next;
  }
  return scan;
}

/** The scanned text as strict JSON. Comments and trailing commas become spaces, so that offsets still hold. */
export function strictJson(text: string, start: number, scan: Scan): string {
  let result = "";
  let from = start;
  for (const [extraStart, extraEnd] of scan.nonStandard.sort((a, b) => a[0] - b[0])) {
    result += text.slice(from, extraStart) + " ".repeat(extraEnd - extraStart);
    from = extraEnd;
  }
  return result + text.slice(from, scan.end);
}
