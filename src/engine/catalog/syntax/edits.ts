/** Turns changes to values into the smallest edits of a file's text. */
import { splitPointer } from "../../json/pointer.ts";
import { getChild, isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import { groupBy } from "../../lists.ts";
import { RefResolver } from "../../schema/refs.ts";
import { CatalogError } from "../types.ts";
import { childOf, descend, type LocatedValue, type Member, type SourceDocument } from "./document.ts";
import { extentOf, isBlockCollection, isMultiline, layoutAt } from "./layout.ts";
import { applyEdits, skip, type TextEdit } from "./lines.ts";
import { type ResolveRef, withMergeSources } from "./origins.ts";
import { join, type PrintedMember, ValuePrinter } from "./print.ts";

/** A new value for one location. Nested changes must touch different members. */
export interface Change {
  location: LocatedValue;
  value: Json;
}

/** Applies changes to a file's text, and leaves all other text unchanged. */
export function patchText(text: string, changes: Change[]): string {
  // JSON inside a string is patched first, and its new text is a change to the document around it.
  const depth = changes.reduce((most, { location }) => Math.max(most, depthOf(location)), 0);
  if (depth === 0) return applyEdits(text, changes.flatMap(editsOf));
  const byParent = groupBy(changes, ({ location }) =>
    depthOf(location) === depth ? location.document.parent : undefined,
  );
  const outer = [...byParent].flatMap(([location, inner]) =>
    location ? { location, value: applyEdits(location.value as string, inner.flatMap(editsOf)) } : inner,
  );
  return patchText(text, outer);
}

function depthOf({ document: { parent } }: LocatedValue): number {
  return parent ? depthOf(parent) + 1 : 0;
}

function editsOf({ location: { document, path, value: before }, value: after }: Change): TextEdit[] {
  // A location that is absent or behind a YAML alias is written through its nearest ancestor.
  const { member: written, rest } = descend(document.root, path);
  const refs = new RefResolver(isObject(before) ? before : true);
  const resolveRef: ResolveRef = (object) => {
    const target = rest.length === 0 ? refs.resolve(object) : undefined;
    const found = target && descend(written, splitPointer(target.pointer));
    return found?.rest.length === 0 ? found.member : undefined;
  };
  const printer = new ValuePrinter(document, resolveRef);

  const patch = (old: Member, value: Json): TextEdit[] => {
    if (jsonEqual(old.value, value)) return [];
    const children = old.children();
    const hasSameLength = Array.isArray(value) && value.length > 0 && value.length === children.length;
    if (Array.isArray(old.value) && hasSameLength)
      return value.flatMap((item, index) => patch(children[index] as Member, item));
    if (!isObject(old.value) || !isObject(value) || !fitsInPlace(old, value))
      return [replacement(printer, old, value)];
    const inKept = Object.entries(value).flatMap(([key, child]) => {
      const kept = childOf(old, key);
      return kept ? patch(kept, child) : [];
    });
    return [...inKept, ...memberEdits(printer, old, value)];
  };

  /**
   * Whether an object can be edited member by member. A one-line object is reprinted if it gains comments, or if all
   * its members are replaced by multi-line ones.
   */
  const fitsInPlace = (old: Member, value: JsonObject): boolean => {
    const [first] = old.children();
    const keys = Object.keys(value);
    if (!first || keys.length === 0) return false;
    if (keys.every((key) => childOf(old, key))) return true;
    if (layoutAt(document, first).newLine || !layoutAt(document, old).newLine) return true;
    const keepsNone = !keys.some((key) => childOf(old, key));
    const [, ...sources] = withMergeSources([old], resolveRef);
    return !sources.some((source) => {
      const { start, end } = extentOf(document, source);
      const text = document.text.slice(start, end);
      return /(?:^|\s)(?:#|\/[/*])/.test(text) || (keepsNone && isMultiline(text));
    });
  };

  const edits = patch(written, withValue(written.value, rest, after));
  for (const edit of edits) rejectIfLocked(edit, document);
  return edits;
}

function rejectIfLocked(edit: TextEdit, { script, positionAt }: SourceDocument): void {
  const locked = script?.locked.find(([start, end]) => edit.start < end && edit.end > start);
  if (!locked) return;
  throw new CatalogError(
    "This would change code here, or a constant that is spread or used twice. Make the change by hand; `wiretype check` shows it.",
    positionAt(locked[0]),
  );
}

function withValue(parent: Json | undefined, [key, ...rest]: readonly string[], value: Json): Json {
  if (key === undefined) return value;
  const child = withValue(getChild(parent, key), rest, value);
  return Array.isArray(parent)
    ? parent.with(Number(key), child)
    : { ...(parent as JsonObject), [key]: child };
}

function replacement(printer: ValuePrinter, member: Member, value: Json): TextEdit {
  const { document } = printer;
  const origins = { self: member, sources: [member] };
  const layout = layoutAt(document, member);
  const hasKey = member.keyEnd > member.start;
  const { end, trailing } = extentOf(document, member);
  if (layout.isBlock) {
    const text = hasKey
      ? `:${printer.afterKey(value, origins, layout)}`
      : printer.value(value, origins, layout);
    // After a multi-line value, a trailing comment could become part of a block scalar.
    const isOwn = trailing && !isBlockCollection(member);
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
function memberEdits(printer: ValuePrinter, old: Member, after: JsonObject): TextEdit[] {
  const { document } = printer;
  const children = old.children();
  const isKept = ({ key }: Member): boolean => Object.hasOwn(after, key);
  const added = Object.keys(after).filter((key) => !childOf(old, key));
  if (added.length === 0 && children.every(isKept)) return [];

  const layout = layoutAt(document, children[0] as Member);
  const pieces = printer.members(after, added, [old], layout);
  // The comments of replaced members move to the first new member.
  const printed = pieces.map(({ above, text, trailing }) => [...above, text, trailing].join("\n")).join("\n");
  const comments = children
    .filter((child) => !isKept(child))
    .map((child) => extentOf(document, child))
    .flatMap(({ above, trailing }) => (trailing ? [...above, trailing] : above));
  pieces[0]?.above.unshift(...comments.filter((comment) => !printed.includes(comment)));

  const edits: TextEdit[] = [];
  const waiting: PrintedMember[] = [];
  for (const key of Object.keys(after)) {
    const member = childOf(old, key);
    if (!member) waiting.push(pieces.shift() as PrintedMember);
    else if (waiting.length > 0) {
      const { start } = extentOf(document, member);
      edits.push({ start, end: start, text: join(waiting.splice(0), layout, "member") });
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
