import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import { childOf, childrenOf, type Member, type SourceDocument } from "./document.ts";
import { extentOf, isMultiline, layoutAt } from "./layout.ts";
import { skip } from "./lines.ts";
import { type OriginalValue, originalChild, type ResolveRef, withMergeSources } from "./origins.ts";
import { join, type PrintedMember, ValuePrinter } from "./print.ts";

export interface TextEdit {
  start: number;
  end: number;
  text: string;
}

/** The smallest edits that turn a written value into `after`. */
export function editsOf(
  document: SourceDocument,
  written: OriginalValue,
  after: Json,
  resolveRef: ResolveRef,
): TextEdit[] {
  const printer = new ValuePrinter(document, resolveRef);
  const edits: TextEdit[] = [];

  const patch = (old: OriginalValue, value: Json): void => {
    const { member, value: before } = old;
    if (jsonEqual(before, value)) return;
    const children = childrenOf(member) ?? [];
    const hasSameLength = Array.isArray(value) && value.length > 0 && value.length === children.length;
    if (Array.isArray(before) && hasSameLength) {
      for (const [index, item] of value.entries())
        patch(originalChild(old, String(index)) as OriginalValue, item);
    } else if (isObject(before) && isObject(value) && children.length > 0 && fitsInPlace(old, value)) {
      const kept = Object.keys(value).filter((key) => Object.hasOwn(before, key));
      for (const key of kept) patch(originalChild(old, key) as OriginalValue, value[key] as Json);
      for (const edit of memberEdits(document, printer, old, value)) edits.push(edit);
    } else {
      edits.push(replacement(document, printer, old, value));
    }
  };

  /**
   * Whether an object can be edited member by member. A one-line object is reprinted if it gains comments, or if all
   * its members are replaced by multi-line ones.
   */
  const fitsInPlace = (old: OriginalValue, value: JsonObject): boolean => {
    const children = childrenOf(old.member) as Member[];
    const keys = Object.keys(value);
    if (keys.length === 0) return false;
    if (keys.every((key) => childOf(old.member, key))) return true;
    if (layoutAt(document, children[0] as Member).newLine) return true;
    if (!layoutAt(document, old.member).newLine) return true;
    const texts = withMergeSources([old], resolveRef)
      .slice(1)
      .map(({ member }) => {
        const { start, end } = extentOf(document, member);
        return document.text.slice(start, end);
      });
    const keepsNone = !children.some(({ key }) => Object.hasOwn(value, key));
    return !texts.some((text) => /(?:^|\s)(?:#|\/[/*])/.test(text) || (keepsNone && isMultiline(text)));
  };

  patch(written, after);
  return edits;
}

function replacement(
  document: SourceDocument,
  printer: ValuePrinter,
  old: OriginalValue,
  value: Json,
): TextEdit {
  const { member } = old;
  const origins = { self: old, sources: [old] };
  const layout = layoutAt(document, member);
  const hasKey = member.keyEnd > member.start;
  const { end, trailing } = extentOf(document, member);
  if (layout.isBlock) {
    const text = hasKey
      ? `:${printer.afterKey(value, origins, layout)}`
      : printer.value(value, origins, layout);
    // After a multi-line value, a trailing comment could become part of a block scalar.
    const isOwn = trailing && childrenOf(member)?.[0]?.inFlow !== false;
    const moves = isOwn && isMultiline(text) ? trailing + layout.newLine : "";
    const key = document.text.slice(member.start, member.keyEnd);
    return { start: member.start, end: isOwn && !moves ? member.end : end, text: moves + key + text };
  }
  // A value alone on one line stays on one: it may be a record of JSON Lines.
  const mayUseLines = hasKey || isMultiline(document.text.slice(member.start, member.end));
  const text = printer.value(value, origins, mayUseLines ? layout : { ...layout, newLine: undefined });
  if (document.syntax === "json") return { start: member.valueStart, end: member.end, text };
  return { start: member.keyEnd, end: member.end, text: hasKey ? `: ${text}` : text };
}

/** Deletes removed members, and inserts each new one before the key that follows it in `after`. */
function memberEdits(
  document: SourceDocument,
  printer: ValuePrinter,
  old: OriginalValue,
  after: JsonObject,
): TextEdit[] {
  const children = childrenOf(old.member) as Member[];
  const isKept = ({ key }: Member): boolean => Object.hasOwn(after, key);
  const added = Object.keys(after).filter((key) => !childOf(old.member, key));
  if (added.length === 0 && children.every(isKept)) return [];

  const layout = layoutAt(document, children[0] as Member);
  const pieces = printer.members(after, added, [old], layout);
  inheritComments(document, old, after, pieces);
  const edits: TextEdit[] = [];
  let waiting: PrintedMember[] = [];
  let next = 0;
  for (const key of Object.keys(after)) {
    const member = childOf(old.member, key);
    if (!member) waiting.push(pieces[next++] as PrintedMember);
    else if (waiting.length > 0) {
      const { start } = extentOf(document, member);
      edits.push({ start, end: start, text: join(waiting, layout, "member") });
      waiting = [];
    }
  }

  const lastKept = children.findLastIndex(isKept);
  for (const [index, child] of children.slice(0, Math.max(lastKept, 0)).entries()) {
    if (isKept(child)) continue;
    const { start, end } = extentOf(document, child);
    const following = extentOf(document, children[index + 1] as Member).start;
    edits.push({ start, end: Math.min(following, skip(/\s*/y, document.text, end)), text: "" });
  }
  if (waiting.length === 0 && lastKept === children.length - 1) return edits;

  const last = extentOf(document, children.at(-1) as Member);
  const trailingComma = last.comma === undefined ? "" : ",";
  const endsLine = !trailingComma && skip(/[ \t]*(?:[\r\n]|$)/y, document.text, last.end) > last.end;
  const tail = join(waiting, layout, endsLine || layout.isBlock ? "line" : "unknown") + trailingComma;
  const kept = children[lastKept];
  if (!kept) return [{ start: extentOf(document, children[0] as Member).start, end: last.end, text: tail }];

  const { end, comma } = extentOf(document, kept);
  const needsComma = !layout.isBlock && (waiting.length > 0 || trailingComma !== "");
  if (needsComma && comma === undefined) edits.push({ start: kept.end, end: kept.end, text: "," });
  if (!needsComma && comma !== undefined) edits.push({ start: comma, end: comma + 1, text: "" });
  const text = waiting.length > 0 ? (layout.newLine ?? layout.gap) + tail : "";
  return [...edits, { start: end, end: last.end, text }];
}

/** Moves the comments of replaced members to the first new member. */
function inheritComments(
  document: SourceDocument,
  old: OriginalValue,
  after: JsonObject,
  pieces: PrintedMember[],
): void {
  const printed = pieces.map(({ above, text, trailing }) => [...above, text, trailing].join("\n")).join("\n");
  const comments = (childrenOf(old.member) as Member[])
    .filter(({ key }) => getOwn(after, key) === undefined)
    .flatMap((child) => {
      const { above, trailing } = extentOf(document, child);
      return trailing ? [...above, trailing] : above;
    });
  pieces[0]?.above.unshift(...comments.filter((comment) => !printed.includes(comment)));
}
