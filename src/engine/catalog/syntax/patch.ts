import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import { childOf, type Member, type Place, type SourceDocument } from "./document.ts";
import { skip } from "./lines.ts";

interface Edit {
  start: number;
  end: number;
  text: string;
}

export interface Change {
  place: Place;
  value: Json;
}

/** The file's text with new values at some places, by the smallest edits that give them. */
export function patchText(text: string, changes: Change[]): string {
  const pending = new Map<SourceDocument, Json>();
  const add = ({ place: { document, path }, value }: Change): void => {
    pending.set(document, withValue(pending.get(document) ?? document.value, path, value));
  };
  changes.forEach(add);
  // JSON inside a string is patched first, and its new text is a change to the document around it.
  for (let inner = innermost(pending); inner?.holder; inner = innermost(pending)) {
    const { holder } = inner;
    const content = holder.value as string;
    add({ place: holder, value: applyEdits(content, editsOf(content, inner, pending.get(inner) as Json)) });
    pending.delete(inner);
  }
  return applyEdits(
    text,
    [...pending].flatMap(([document, value]) => editsOf(text, document, value)),
  );
}

function innermost(pending: Map<SourceDocument, Json>): SourceDocument | undefined {
  const depthOf = (document: SourceDocument): number =>
    document.holder ? depthOf(document.holder.document) + 1 : 0;
  let found: SourceDocument | undefined;
  for (const document of pending.keys()) if (!found || depthOf(document) > depthOf(found)) found = document;
  return found;
}

function withValue(parent: Json, [key, ...rest]: readonly string[], value: Json): Json {
  if (key === undefined) return value;
  if (Array.isArray(parent))
    return parent.with(Number(key), withValue(parent[Number(key)] as Json, rest, value));
  const object = parent as JsonObject;
  return { ...object, [key]: withValue(object[key] as Json, rest, value) };
}

function applyEdits(text: string, edits: Edit[]): string {
  let result = "";
  let from = 0;
  for (const edit of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(from, edit.start) + edit.text;
    from = edit.end;
  }
  return result + text.slice(from);
}

function editsOf(text: string, document: SourceDocument, value: Json): Edit[] {
  const edits: Edit[] = [];
  const patch = (member: Member, key: string | null, before: Json, after: Json): void => {
    if (jsonEqual(before, after)) return;
    const children = member.children();
    if (children && Array.isArray(before) && Array.isArray(after) && before.length === after.length) {
      for (const [i, child] of children.entries()) patch(child, null, before[i] as Json, after[i] as Json);
    } else if (
      isObject(before) &&
      isObject(after) &&
      children?.some((child) => Object.hasOwn(after, child.key))
    ) {
      for (const [childKey, child] of Object.entries(after)) {
        const old = getOwn(before, childKey);
        if (old !== undefined) patch(childOf(member, childKey) as Member, childKey, old, child);
      }
      edits.push(...additions(document, member, after), ...removals(text, children, after));
    } else {
      edits.push({ start: member.start, end: member.end, text: document.print(key, after, member) });
    }
  };
  patch(document.root, null, document.value, value);
  return edits;
}

/** A new key goes before the key that follows it in `after`, or else after the last one that stays. */
function additions(document: SourceDocument, parent: Member, after: JsonObject): Edit[] {
  const edits: Edit[] = [];
  let waiting: string[] = [];
  const insert = (like: Member, side: "start" | "end"): void => {
    const separator = document.separator(like);
    const members = waiting.map((key) => document.print(key, after[key] as Json, like)).join(separator);
    edits.push({
      start: like[side],
      end: like[side],
      text: side === "start" ? members + separator : separator + members,
    });
    waiting = [];
  };
  for (const key of Object.keys(after)) {
    const member = childOf(parent, key);
    if (!member) waiting.push(key);
    else if (waiting.length > 0) insert(member, "start");
  }
  const last = parent.children()?.findLast((child) => Object.hasOwn(after, child.key));
  if (last && waiting.length > 0) insert(last, "end");
  return edits;
}

function removals(text: string, children: Member[], after: JsonObject): Edit[] {
  const lastKept = children.findLastIndex((child) => Object.hasOwn(after, child.key));
  const edits = children.slice(0, lastKept).flatMap((child, i): Edit[] => {
    if (Object.hasOwn(after, child.key)) return [];
    // A comment on the next member stays, where the comma comes before it.
    const afterComma = skip(/\s*,\s*(?:(?<=\n)data:\s*)?|\s*\n\s*(?=#)/y, text, child.end);
    return [
      {
        start: child.start,
        end: afterComma > child.end ? afterComma : (children[i + 1] as Member).start,
        text: "",
      },
    ];
  });
  return [
    ...edits,
    { start: (children[lastKept] as Member).end, end: (children.at(-1) as Member).end, text: "" },
  ];
}
