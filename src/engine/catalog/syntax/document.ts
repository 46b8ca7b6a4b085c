import { memoize } from "../../cache/memoize.ts";
import type { Digits } from "../../json/digits.ts";
import type { Json } from "../../json/value.ts";
import type { Position } from "../types.ts";

/** A property or an array item, by its offsets in the text. The root is a member too. */
export interface Member {
  key: string;
  /** Where the key starts, or the item. */
  start: number;
  /** Where the key ends. Equal to `start` for an array item. */
  keyEnd: number;
  valueStart: number;
  end: number;
  /** True if it is inside brackets, as in JSON or YAML's flow style. */
  inFlow: boolean;
  /** Undefined for a scalar, and for a collection that cannot be edited piece by piece. */
  children(): Member[] | undefined;
}

export interface SyntaxWarning {
  rule: string;
  message: string;
  offset: number;
}

export type Range = [start: number, end: number];

/** How a TypeScript or JavaScript literal is edited. Otherwise it is edited as JSON with comments. */
export interface ScriptStyle {
  /** Text that an edit must not touch. */
  locked: Range[];
  hasBareKeys: boolean;
  hasSingleQuotes: boolean;
}

/** One value of a file, with the offsets of its parts. */
export interface SourceDocument {
  syntax: "json" | "yaml";
  script?: ScriptStyle;
  /** The whole file. */
  original: string;
  /** The file with spaces in place of other syntax, such as the `data:` of an event stream. Offsets are the same. */
  text: string;
  value: Json;
  digits: Digits | undefined;
  root: Member;
  warnings: SyntaxWarning[];
  positionAt(offset: number): Position;
  /** For JSON inside a string: the string, whose content is the text that the offsets refer to. */
  parent?: LocatedValue;
}

/** A value with its location in a document. */
export interface LocatedValue {
  document: SourceDocument;
  path: readonly string[];
  value: Json;
}

export function rootOf(document: SourceDocument): LocatedValue {
  return { document, path: [], value: document.value };
}

export function childValue(location: LocatedValue, key: string | number, value: Json): LocatedValue {
  return { document: location.document, path: [...location.path, String(key)], value };
}

export const childrenOf = memoize((member: Member) => member.children());

const childrenByKey = memoize(
  (member: Member) => new Map(childrenOf(member)?.map((child) => [child.key, child])),
);

/** The child with this key. Of duplicate keys, the last one wins. */
export function childOf(member: Member, key: string): Member | undefined {
  return childrenByKey(member).get(key);
}

/** The member at a path, or its nearest ancestor that is in the text. */
export function memberAt(document: SourceDocument, path: readonly string[]): Member {
  let member = document.root;
  for (const key of path) {
    const child = childOf(member, key);
    if (!child) break;
    member = child;
  }
  return member;
}

export function positionOf({ document, path }: Pick<LocatedValue, "document" | "path">): Position {
  return document.positionAt(memberAt(document, path).start);
}
