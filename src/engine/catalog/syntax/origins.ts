/** Finds the text that a new value was moved or copied from, so that it can be written as its author wrote it. */
import { getOwn, isObject, type Json, type JsonObject, jsonEqual } from "../../json/value.ts";
import { childOf, childrenOf, type Member } from "./document.ts";

/** A value of the file as it was, and its text. */
export interface Written {
  member: Member;
  value: Json;
}

/** What an object stands for besides itself, as a `$ref` stands for its target. */
export type Follow = (object: JsonObject) => Written | undefined;

export interface Origins {
  /** The member that it was, perhaps with changes. Its key and comments are kept. */
  self: Written | undefined;
  /** Where its parts may come from, likeliest first. */
  sources: Written[];
}

export function writtenChild({ member, value }: Written, key: string): Written | undefined {
  const child = Array.isArray(value) ? value[Number(key)] : isObject(value) ? getOwn(value, key) : undefined;
  const written = child === undefined ? undefined : childOf(member, key);
  return written && { member: written, value: child as Json };
}

function writtenChildren(parent: Written): Written[] {
  return (childrenOf(parent.member) ?? []).flatMap(({ key }) => writtenChild(parent, key) ?? []);
}

/** The sources, and all that a patch may merge into them: the targets of `$ref`s, and the branches in lists. */
export function widen(sources: Written[], follow: Follow): Written[] {
  const found = new Map(sources.map((source) => [source.member, source]));
  for (const source of found.values()) {
    if (!isObject(source.value)) continue;
    const lists = writtenChildren(source).filter(({ value }) => Array.isArray(value) && value.some(isObject));
    for (const next of [follow(source.value), ...lists.flatMap(writtenChildren)])
      if (next && !found.has(next.member)) found.set(next.member, next);
  }
  return [...found.values()];
}

/** The origins of one member of `object`, whose widened sources are given. */
export function memberOrigins(object: JsonObject, key: string, sources: Written[]): Origins {
  const objects = sources.filter(({ value }) => isObject(value));
  const isEqual = ({ value }: Written): boolean => jsonEqual(value, object[key]);
  const namesakes = objects.flatMap((source) => writtenChild(source, key) ?? []);
  if (namesakes.length > 0) {
    const self = namesakes.find(isEqual) ?? namesakes[0];
    // The values of a `const` or of another branch may have joined a list.
    return {
      self,
      sources: Array.isArray(object[key]) ? [...namesakes, ...gone(object, objects)] : namesakes,
    };
  }
  const renamed = gone(object, objects);
  return {
    self: renamed.find(isEqual),
    sources: [...renamed.filter(({ value }) => !isObject(value)), ...objects],
  };
}

function gone(object: JsonObject, sources: Written[]): Written[] {
  return sources.flatMap(writtenChildren).filter(({ member }) => !Object.hasOwn(object, member.key));
}

/** The origins of each item of a list. Equal items are matched in their order. */
export function itemOrigins(items: Json[], sources: Written[]): Origins[] {
  const lists = sources.filter(({ value }) => Array.isArray(value)).map(writtenChildren);
  const unused = new Map<string, Written[]>();
  for (const candidate of [...lists.flat(), ...sources].reverse()) {
    const text = JSON.stringify(candidate.value);
    const alike = unused.get(text) ?? [];
    alike.push(candidate);
    unused.set(text, alike);
  }
  const twin = lists.find(
    (list) => list.length === items.length && list.some(({ value }) => isObject(value)),
  );
  const objects = sources.filter(({ value }) => isObject(value));
  return items.map((item, index) => {
    const self = unused.get(JSON.stringify(item))?.pop() ?? twin?.[index];
    return { self, sources: self ? [self] : objects };
  });
}
