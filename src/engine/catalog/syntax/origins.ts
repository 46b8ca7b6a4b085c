/** Finds the text that a new value was moved or copied from, so that it can be written as its author wrote it. */

import { isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import { groupBy } from "../../lists.ts";
import { childOf, childrenByKey, type Member } from "./document.ts";

/** Resolves an object's `$ref`, if it has one. */
export type ResolveRef = (object: JsonObject) => Member | undefined;

/** Where in the unchanged file a new value came from. */
export interface Origins {
  /** The original of this member, which may since have changed. Its key and comments are kept. */
  self: Member | undefined;
  /** The values in the file that its content may have been copied from, most likely first. */
  sources: Member[];
}

function childrenOf(parent: Member): Member[] {
  return [...childrenByKey(parent).values()];
}

/** The sources, and all that a patch may merge into them: the targets of `$ref`s, and the branches in lists. */
export function withMergeSources(sources: Member[], resolveRef: ResolveRef): Member[] {
  const found = new Set(sources);
  for (const source of found) {
    if (!isObject(source.value)) continue;
    const lists = childrenOf(source).filter(({ value }) => Array.isArray(value) && value.some(isObject));
    for (const next of [resolveRef(source.value), ...lists.flatMap(childrenOf)]) if (next) found.add(next);
  }
  return [...found];
}

/** The origins of one member of `object`. `sources` comes from `withMergeSources`. */
export function memberOrigins(object: JsonObject, key: string, sources: Member[]): Origins {
  const objects = sources.filter(({ value }) => isObject(value));
  const isEqual = ({ value }: Member): boolean => jsonEqual(value, object[key]);
  const withSameKey = objects.flatMap((source) => childOf(source, key) ?? []);
  if (withSameKey.length > 0) {
    const self = withSameKey.find(isEqual) ?? withSameKey[0];
    // The values of a `const` or of another branch may have joined a list.
    const joined = Array.isArray(object[key]) ? removedMembers(object, objects) : [];
    return { self, sources: [...withSameKey, ...joined] };
  }
  const renamed = removedMembers(object, objects);
  return {
    self: renamed.find(isEqual),
    sources: [...renamed.filter(({ value }) => !isObject(value)), ...objects],
  };
}

function removedMembers(object: JsonObject, sources: Member[]): Member[] {
  return sources.flatMap(childrenOf).filter(({ key }) => !Object.hasOwn(object, key));
}

/** The origins of each item of a list. Equal items are matched in their order. */
export function itemOrigins(items: Json[], sources: Member[]): Origins[] {
  const lists = sources.filter(({ value }) => Array.isArray(value)).map(childrenOf);
  const candidates = [...lists.flat(), ...sources].reverse();
  const unused = groupBy(candidates, ({ value }) => JSON.stringify(value));
  const counterpart = lists.find(
    (list) => list.length === items.length && list.some(({ value }) => isObject(value)),
  );
  const objects = sources.filter(({ value }) => isObject(value));
  return items.map((item, index) => {
    const self = unused.get(JSON.stringify(item))?.pop() ?? counterpart?.[index];
    return { self, sources: self ? [self] : objects };
  });
}
