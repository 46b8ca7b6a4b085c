import type { Member, SourceDocument } from "./document.ts";
import { indentStart, skip } from "./lines.ts";

/** How the members of one collection are written. */
export interface Layout {
  /** YAML without brackets. */
  isBlock: boolean;
  /** The line break and indentation before each member. Undefined if all are on one line. */
  newLine: string | undefined;
  /** What one more level adds to the indentation. */
  step: string;
  /** What follows a `:` or a `,` within a line. */
  gap: string;
}

/** The comments that belong to a member. */
export interface Comments {
  above: string[];
  /** The comment after it on the same line. */
  trailing?: string;
}

/** The layout of the collection that holds `member`. */
export function layoutAt({ syntax, script, text, original }: SourceDocument, member: Member): Layout {
  const lineBreak =
    /\r\n?|\n/.exec(original.slice(Math.max(0, member.start - 400), member.start + 400))?.[0] ?? "\n";
  if (syntax === "yaml") {
    const newLine = member.inBlock ? lineBreak + " ".repeat(columnOf(text, member.start)) : undefined;
    return { isBlock: member.inBlock === true, newLine, step: "  ", gap: " " };
  }
  const lineStart = indentStart(text, member.start);
  return {
    isBlock: false,
    newLine: lineStart === undefined ? undefined : lineBreak + original.slice(lineStart, member.start),
    step: /[[{]\r?\n([ \t]+)\S/.exec(original.slice(0, 2000))?.[1] ?? "  ",
    gap:
      script || text.slice(member.start, Math.min(member.end, member.start + 400)).includes('": ') ? " " : "",
  };
}

/** Whether the value is a YAML collection that has no brackets. */
export function isBlockCollection(member: Member): boolean {
  return member.children()[0]?.inBlock === true;
}

export function columnOf(text: string, offset: number): number {
  let start = offset;
  while (start > 0 && !"\r\n".includes(text[start - 1] as string)) start--;
  return offset - start;
}

export function isMultiline(text: string): boolean {
  return /[\r\n]/.test(text);
}

/** A member with its comments and its comma. */
interface Extent extends Comments {
  start: number;
  end: number;
  /** The offset of its comma. */
  comma: number | undefined;
}

const COMMENT = {
  json: /[ \t]*(?:\/\/[^\r\n]*|\/\*[^\r\n]*?\*\/(?=[ \t]*[\r\n]))/y,
  yaml: /[ \t]+#[^\r\n]*/y,
};
const COMMENT_LINE = { json: /^(?:\/\/|\/\*.*\*\/$)/, yaml: /^#/ };
const COMMA = /\s*,/y;

export function extentOf(document: SourceDocument, member: Member): Extent {
  const { syntax, text } = document;
  const afterComma = member.inBlock ? member.end : skip(COMMA, text, member.end);
  const end = skip(COMMENT[syntax], text, afterComma);
  return {
    ...commentsAbove(document, member),
    end,
    trailing: text.slice(afterComma, end).trim() || undefined,
    comma: afterComma > member.end ? afterComma - 1 : undefined,
  };
}

function commentsAbove({ syntax, text }: SourceDocument, member: Member): Pick<Extent, "start" | "above"> {
  const above: string[] = [];
  let { start } = member;
  let lineStart = indentStart(text, start);
  // The dash of a list item is between it and its comments.
  const isItem = member.inBlock && member.keyEnd === member.start;
  if (isItem) lineStart = start - columnOf(text, start);
  const indent = lineStart === undefined ? 0 : start - lineStart;
  while (lineStart) {
    const end = lineStart - (text.startsWith("\r\n", lineStart - 2) ? 2 : 1);
    lineStart = end - columnOf(text, end);
    let line = text.slice(lineStart, end);
    if (syntax === "json" && /^\s*(?!.*\/\*).*\*\/\s*$/.test(line)) {
      lineStart = indentStart(text, text.lastIndexOf("/*", end));
      if (lineStart === undefined) break;
      line = text.slice(lineStart, end).replace(/\s*[\r\n]\s*(?:\*(?!\/)\s*)?/g, " ");
    }
    const depth = line.search(/\S/);
    // A deeper line may be the end of a block scalar.
    if (!COMMENT_LINE[syntax].test(line.trim()) || (syntax === "yaml" && depth > indent)) break;
    above.unshift(line.trim());
    if (!isItem) start = lineStart + depth;
  }
  return { start, above };
}

/** The comment on the line where a collection opens. */
export function openingComment({ syntax, text }: SourceDocument, member: Member): string | undefined {
  const from = skip(/[ \t]*:?(?:[ \t]*[[{])?/y, text, member.keyEnd);
  return text.slice(from, skip(COMMENT[syntax], text, from)).trim() || undefined;
}
