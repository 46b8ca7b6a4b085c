import { TOO_DEEP } from "../limits.ts";
import { CatalogError, type Position } from "../types.ts";
import { type LocatedValue, positionOf, rootOf, type SourceDocument, type SourceFile } from "./document.ts";
import { jsonDocument, scanJson } from "./json-document.ts";
import { findTruncation, firstSyntaxError, type JsonSyntaxError } from "./json-errors.ts";
import { applyEdits, createPositions, indentStart, lineEnd, skip } from "./lines.ts";

/** These limit the work on a file that is nearly all log output. */
const MAX_VALUES = 250_000;
const MAX_BROKEN_VALUES = 1000;
const TOO_MANY_VALUES = "The text holds more than 250,000 JSON values; keep only the tool list.";

/** Invalid JSON with one of these keys is the catalog, and must not be skipped as a log line. */
export const CATALOG_WORDS =
  /\btools["'\\]*\s*:\s*\[|\b(?:input_?schema|parameters|properties|function_?declarations)["'\\]*\s*:/i;

export interface FoundDocuments {
  documents: SourceDocument[];
  /** The error of the first invalid value that was skipped as log output. It is the likely cause if no tools are found. */
  skippedError?: CatalogError;
  /** The messages of a JSON-RPC log that end early. */
  cutLines?: { position: Position; isList: boolean }[];
}

interface InvalidValue extends JsonSyntaxError {
  /** The offset at which to continue, if this value may be skipped as log output. */
  resumeAt: number | undefined;
  cut?: { isList: boolean };
}

/** Every JSON value of a text: one, or several among log lines, fences, or the fields of an event stream. */
export function jsonDocuments(original: string, positionAt = createPositions(original)): FoundDocuments {
  const text = original.replace(/data:(?<=^\uFEFF?data:)/gm, "     ");
  const found: FoundDocuments = { documents: [] };
  let brokenCount = 0;
  for (let start = nextStart(text, 0); start !== undefined; ) {
    const result = readValue({ original, text, positionAt }, start);
    if ("root" in result) {
      if (found.documents.push(result) > MAX_VALUES)
        throw new CatalogError(TOO_MANY_VALUES, positionAt(start));
      start = nextStart(text, result.root.end);
      continue;
    }
    const error = new CatalogError(result.message, positionAt(result.offset));
    if (result.resumeAt === undefined || ++brokenCount > MAX_BROKEN_VALUES) throw error;
    if (!found.skippedError || result.cut?.isList) found.skippedError = error;
    if (result.cut)
      found.cutLines = [...(found.cutLines ?? []), { ...result.cut, position: positionAt(start) }];
    start = nextStart(text, result.resumeAt);
  }
  return found;
}

const OPENER_OR_COMMENT = /[{["#]|\/[/*]/g;
/** The start of a JSON value on a line. Log lines also start with `[` or `"`, so those alone are not enough. */
const AT_LINE_START = /\{|\[\s*(?:[[\]{"/]|(?:\d+|null),|$)|"[\s\\nrt"]{0,40}[[{]/y;
const AFTER_PREFIX = /\{\s*"|\[\s*\{\s*"|"\[?\{\\"/y;

function nextStart(text: string, from: number): number | undefined {
  OPENER_OR_COMMENT.lastIndex = from;
  for (let match = OPENER_OR_COMMENT.exec(text); match; match = OPENER_OR_COMMENT.exec(text)) {
    const { 0: token, index } = match;
    const startsLine = indentStart(text, index) !== undefined;
    if (skip(startsLine ? AT_LINE_START : AFTER_PREFIX, text, index) > index) return index;
    if (!startsLine) continue;
    if (token === "//" || token === "#") OPENER_OR_COMMENT.lastIndex = lineEnd(text, index);
    if (token === "/*") OPENER_OR_COMMENT.lastIndex = skip(/.*?(?:\*\/|$)/sy, text, index + 2);
  }
  return undefined;
}

/** Text after a value that shows an unbalanced bracket. A comma between two values is allowed. */
const UNBALANCED = /\s*(?:[\]}]|,(?!\s*(?:[{`/]|$)))/y;

function readValue(file: SourceFile, start: number): SourceDocument | InvalidValue {
  const { text } = file;
  const scan = scanJson(text, start);
  const json = applyEdits(text.slice(start, scan.end), scan.blanks);
  const document = scan.state === "closed" ? jsonDocument(file, start, json, scan) : undefined;
  const unbalancedEnd = skip(UNBALANCED, text, scan.end);
  if (document && unbalancedEnd === scan.end) return document;

  const error = document
    ? {
        offset: unbalancedEnd - 1,
        message: `This \`${text[unbalancedEnd - 1]}\` follows a complete value: a bracket before it is missing or extra.`,
      }
    : firstSyntaxError(json, start);
  if (scan.state === "too-deep" && error.offset >= scan.end) {
    return { message: TOO_DEEP, offset: scan.end, resumeAt: undefined };
  }
  const end = lineEnd(text, scan.state === "closed" ? scan.end : start);
  const startsLine = indentStart(text, start) !== undefined;
  // A logger may truncate a long line. An unclosed value that spans several lines is the catalog.
  const mayBeLogLine = scan.state === "closed" || (error.offset <= end && !startsLine);
  const broken = text.slice(start, end);
  const isCutMessage =
    scan.state !== "closed" && /^\{\s*"/.test(broken) && text.lastIndexOf('"jsonrpc', start) >= 0;
  const cause = findTruncation(broken, start) ?? error;
  if (isCutMessage) return { ...cause, resumeAt: end, cut: { isList: /"tools\\*"\s*:\s*\[/.test(broken) } };
  const isCatalog = CATALOG_WORDS.test(broken) || (startsLine && /"name"\s*:/.test(broken));
  return {
    ...cause,
    resumeAt: mayBeLogLine && !isCatalog ? end : undefined,
  };
}

/** Parses the JSON inside a string, and returns any other value unchanged. All parts get the string's position. */
export function parseEmbedded(location: LocatedValue): LocatedValue {
  if (typeof location.value !== "string" || !/^\s*[[{"]/.test(location.value)) return location;
  const { documents, skippedError } = jsonDocuments(location.value, () => positionOf(location));
  const [document, another] = documents;
  if (another) throw new CatalogError("This string holds more than one JSON value.", positionOf(location));
  if (skippedError) throw skippedError;
  return document ? parseEmbedded(rootOf({ ...document, parent: location })) : location;
}
