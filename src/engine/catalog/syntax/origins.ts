/** Finds the text that a new value was moved or copied from, so that it can be written as its author wrote it. */

import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import { groupBy } from "../../lists.ts";
import { childOf, childrenOf, type Member } from "./document.ts";

/** A value of the unchanged file, with its offsets. */
export interface OriginalValue {
  member: Member;
  value: Json;
}

/** Resolves an object's `$ref`, if it has one. */
export type ResolveRef = (object: JsonObject) => OriginalValue | undefined;

/** Where in the unchanged file a new value came from. */
export interface Origins {
  /** The original of this member, which may since have changed. Its key and comments are kept. */
  self: OriginalValue | undefined;
  /** The values in the file that its content may have been copied from, most likely first. */
  sources: OriginalValue[];
}

export function originalChild({ member, value }: OriginalValue, key: string): OriginalValue | undefined {
  const child = Array.isArray(value) ? value[Number(key)] : isObject(value) ? getOwn(value, key) : undefined;
  const written = child === undefined ? undefined : childOf(member, key);
  return written && { member: written, value: child as Json };
}

function originalChildren(parent: OriginalValue): OriginalValue[] {
  return (childrenOf(parent.member) ?? []).flatMap(({ key }) => originalChild(parent, key) ?? []);
}

/** The sources, and all that a patch may merge into them: the targets of `$ref`s, and the branches in lists. */
export function withMergeSources(sources: OriginalValue[], resolveRef: ResolveRef): OriginalValue[] {
  const found = new Map(sources.map((source) => [source.member, source]));
  for (const source of found.values()) {
    if (!isObject(source.value)) continue;
    const lists = originalChildren(source).filter(
      ({ value }) => Array.isArray(value) && value.some(isObject),
    );
    for (const next of [resolveRef(source.value), ...lists.flatMap(originalChildren)])
      if (next && !found.has(next.member)) found.set(next.member, next);
  }
  return [...found.values()];
}

/** The origins of one member of `object`. `sources` comes from `withMergeSources`. */
export function memberOrigins(object: JsonObject, key: string, sources: OriginalValue[]): Origins {
  const objects = sources.filter(({ value }) => isObject(value));
  const isEqual = ({ value }: OriginalValue): boolean => jsonEqual(value, object[key]);
  const withSameKey = objects.flatMap((source) => originalChild(source, key) ?? []);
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

function removedMembers(object: JsonObject, sources: OriginalValue[]): OriginalValue[] {
  return sources.flatMap(originalChildren).filter(({ member }) => !Object.hasOwn(object, member.key));
}

/** The origins of each item of a list. Equal items are matched in their order. */
export function itemOrigins(items: Json[], sources: OriginalValue[]): Origins[] {
  const lists = sources.filter(({ value }) => Array.isArray(value)).map(originalChildren);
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
