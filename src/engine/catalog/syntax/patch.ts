import { splitPointer } from "../../json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../../json/value.ts";
import { RefResolver } from "../../schema/refs.ts";
import type { Place, SourceDocument } from "./document.ts";
import { editsOf, type TextEdit } from "./edits.ts";
import { type Follow, type Written, writtenChild } from "./origins.ts";

/** A new value for one place. Changes may lie inside one another only where they touch different members. */
export interface Change {
  place: Place;
  value: Json;
}

/** The file's text with new values at some places. All else stays as it was written. */
export function patchText(text: string, changes: Change[]): string {
  const pending = new Map<SourceDocument, TextEdit[]>();
  const add = ({ place, value }: Change): void => {
    const { document } = place;
    const edits = pending.get(document) ?? [];
    pending.set(document, edits);
    for (const edit of editsAt(place, value)) edits.push(edit);
  };
  changes.forEach(add);
  // JSON inside a string is patched first, and its new text is a change to the document around it.
  for (let depth = Math.max(0, ...new Set([...pending.keys()].map(depthOf))); depth > 0; depth--) {
    for (const [document, edits] of [...pending]) {
      const { holder } = document;
      if (!holder || depthOf(document) !== depth) continue;
      add({ place: holder, value: applyEdits(holder.value as string, edits) });
      pending.delete(document);
    }
  }
  return applyEdits(text, [...pending.values()].flat());
}

function depthOf({ holder }: SourceDocument): number {
  return holder ? depthOf(holder.document) + 1 : 0;
}

/** A place that has no text of its own, being absent or behind an alias, is written through its nearest ancestor. */
function editsAt({ document, path, value: before }: Place, value: Json): TextEdit[] {
  const { written, rest } = descend({ member: document.root, value: document.value }, path);
  const refs = new RefResolver(isObject(before) ? before : true);
  const follow: Follow = (holder) => {
    const target = rest.length === 0 ? refs.resolve(holder) : undefined;
    const found = target && descend(written, splitPointer(target.pointer));
    return found?.rest.length === 0 ? found.written : undefined;
  };
  return editsOf(document, written, withValue(written.value, rest, value), follow);
}

function descend(start: Written, path: readonly string[]): { written: Written; rest: readonly string[] } {
  let written = start;
  for (const [index, key] of path.entries()) {
    const child = writtenChild(written, key);
    if (!child) return { written, rest: path.slice(index) };
    written = child;
  }
  return { written, rest: [] };
}

function withValue(parent: Json, [key, ...rest]: readonly string[], value: Json): Json {
  if (key === undefined) return value;
  if (Array.isArray(parent))
    return parent.with(Number(key), withValue(parent[Number(key)] as Json, rest, value));
  const object = parent as JsonObject;
  return { ...object, [key]: withValue(object[key] as Json, rest, value) };
}

function applyEdits(text: string, edits: TextEdit[]): string {
  let result = "";
  let from = 0;
  for (const edit of edits.sort((a, b) => a.start - b.start || a.end - b.end)) {
    result += text.slice(from, edit.start) + edit.text;
    from = Math.max(from, edit.end);
  }
  return result + text.slice(from);
}
