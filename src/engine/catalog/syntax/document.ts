import { memoize } from "../../cache/memoize.ts";
import type { Digits } from "../../json/digits.ts";
import { getChild, type Json } from "../../json/value.ts";
import { exceedsSizeLimit, MAX_SOURCE_BYTES, SOURCE_TOO_LARGE } from "../limits.ts";
import { CatalogError, type CatalogProblem, type Position } from "../types.ts";
import { createPositions } from "./lines.ts";

/** A property or an array item, with its offsets in the text. The root is a member too. */
export interface Member {
  key: string;
  value: Json;
  /** Where the key starts, or the item. */
  start: number;
  /** Where the key ends. Equal to `start` for an array item. */
  keyEnd: number;
  valueStart: number;
  end: number;
  /** True if it is in a YAML collection that has no brackets. */
  inBlock?: boolean;
  /** Empty for a scalar, and for a collection that cannot be edited piece by piece. */
  children(): Member[];
}

export type Range = [start: number, end: number];

export interface SourceFile {
  original: string;
  /** The file with spaces in place of other syntax, such as the `data:` of an event stream. Offsets are the same. */
  text: string;
  positionAt(offset: number): Position;
}

/** A file of YAML or TypeScript. */
export function sourceFile(original: string, text = original): SourceFile {
  if (exceedsSizeLimit(text, MAX_SOURCE_BYTES)) throw new CatalogError(SOURCE_TOO_LARGE);
  return { original, text, positionAt: createPositions(original) };
}

/** One value of a file, with the offsets of its parts. */
export interface SourceDocument extends SourceFile {
  syntax: "json" | "yaml";
  /** A TypeScript or JavaScript literal is edited as JSON with comments. An edit must not touch `locked` text. */
  script?: { locked: Range[]; hasBareKeys: boolean; hasSingleQuotes: boolean };
  root: Member;
  digits?: Digits;
  problems: CatalogProblem[];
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
  return { document, path: [], value: document.root.value };
}

/** The property or item under a key. Its value is null if there is none. */
export function childValue({ document, path, value }: LocatedValue, key: string | number): LocatedValue {
  return { document, path: [...path, String(key)], value: getChild(value, key) ?? null };
}

/** Of duplicate keys, the last one wins. */
export const childrenByKey = memoize(
  (member: Member) => new Map(member.children().map((child) => [child.key, child])),
);

export function childOf(member: Member, key: string): Member | undefined {
  return childrenByKey(member).get(key);
}

/** The member at a path, or else its nearest ancestor that is in the text and the `rest` of the path. */
export function descend(
  member: Member,
  path: readonly string[],
): { member: Member; rest: readonly string[] } {
  const child = path[0] === undefined ? undefined : childOf(member, path[0]);
  return child ? descend(child, path.slice(1)) : { member, rest: path };
}

export function positionOf({ document, path }: Pick<LocatedValue, "document" | "path">): Position {
  return document.positionAt(descend(document.root, path).member.start);
}
