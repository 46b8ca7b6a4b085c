import { splitPointer } from "../json/pointer.ts";
import { getOwn, type Json, type JsonObject } from "../json/value.ts";
import type { RefResolver } from "../schema/refs.ts";
import type { Schema } from "../schema/walk.ts";
import type { Fix } from "./types.ts";

/** The subschema at which a finding points. */
export interface Site {
  root: JsonObject;
  refs: RefResolver;
  pointer: string;
  node: Schema;
  target: Fix["target"];
}

export interface Proposal extends Pick<Fix, "title" | "effect" | "explanation" | "schema"> {
  /** Set when subschemas change but each keeps its meaning, so that a `$ref` to one stays right. */
  respellsOnly?: boolean;
}

/**
 * One kind of change. A patch knows schemas, not findings: it is offered wherever a trial shows that it removes one.
 * It gives a sentence where it would fit but cannot be made, and nothing where it does not fit.
 */
export interface Patch {
  id: string;
  propose(site: Site): Proposal | string | undefined;
}

/** The root with the site's subschema replaced. All else is shared, and keeps its order. */
export function replaceNode({ root, pointer }: Site, replacement: Schema): JsonObject {
  const replace = (value: Json | undefined, [key, ...rest]: string[]): Json => {
    if (key === undefined) return replacement;
    if (Array.isArray(value)) return value.with(Number(key), replace(value[Number(key)], rest));
    const members = value as JsonObject;
    return { ...members, [key]: replace(getOwn(members, key), rest) };
  };
  return replace(root, splitPointer(pointer)) as JsonObject;
}

/** The node with `members` standing where `keyword` stood, so that the diff stays small. */
export function replaceKeyword(node: JsonObject, keyword: string, members: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(node).flatMap((entry) => {
      if (entry[0] === keyword) return Object.entries(members);
      return Object.hasOwn(members, entry[0]) ? [] : [entry];
    }),
  );
}
