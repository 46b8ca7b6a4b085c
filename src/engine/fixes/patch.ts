import type { Tool } from "../catalog/types.ts";
import { isObject, type Json, type JsonObject } from "../json/value.ts";
import { constraintsOf } from "../schema/keywords.ts";
import { readingOf } from "../schema/reader.ts";
import type { RefResolver } from "../schema/refs.ts";
import { type Schema, walkSchema } from "../schema/walk.ts";
import type { Fix } from "./types.ts";

/** What all the sites of one schema share, so that a patch costs no more than its own subschema. */
export interface PatchContext {
  root: JsonObject;
  refs: RefResolver;
  target: Fix["target"];
  writtenFor: Tool["writtenFor"];
  /** Every keyword that the schema has anywhere. */
  keywords: ReadonlySet<string>;
  /** The pointers that its `$ref`s lead to. */
  referred: ReadonlySet<string>;
}

/** The subschema at which a finding points. */
export interface Site extends PatchContext {
  pointer: string;
  node: Schema;
}

export interface Proposal extends Pick<Fix, "title" | "effect" | "explanation"> {
  /** What takes the place of the site's subschema. */
  node: Schema;
  /** Set when subschemas change but each keeps its meaning, so that a `$ref` to one stays right. */
  respellsOnly?: boolean;
}

/** One kind of change. It knows schemas, not clients: a trial shows where it helps. */
export interface Patch {
  /** Set when it changes the members beside a tool's schemas. */
  isForMembers?: true;
  /** The subschema to change for a finding at `pointer`, where that is one further up. */
  siteFor?(pointer: string): string;
  /** Gives a sentence where the patch would fit but cannot be made, and nothing where it does not fit. */
  propose(site: Site): Proposal | string | undefined;
}

export function patchContextOf(
  root: JsonObject,
  about: Pick<PatchContext, "target" | "writtenFor">,
): PatchContext {
  const { refs } = readingOf(root);
  const keywords = new Set<string>();
  const referred = new Set<string>();
  walkSchema(root, (node) => {
    if (!isObject(node)) return;
    for (const keyword of Object.keys(node)) keywords.add(keyword);
    const target = refs.resolve(node);
    if (target) referred.add(target.pointer);
  });
  return { root, refs, target: about.target, writtenFor: about.writtenFor, keywords, referred };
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

export function pick(node: JsonObject, keeps: (keyword: string) => boolean): JsonObject {
  return Object.fromEntries(Object.entries(node).filter(([keyword]) => keeps(keyword)));
}

/** The keywords of a source node that bear on what it accepts. OpenAPI's `nullable` is one of them. */
export function bearingKeywords(node: JsonObject): string[] {
  return "nullable" in node ? [...constraintsOf(node), "nullable"] : constraintsOf(node);
}

/** The values that a node's own `const` or `enum` allows. */
export function choicesOf(node: Json | undefined): Json[] | undefined {
  if (!isObject(node)) return undefined;
  return node.const !== undefined ? [node.const] : Array.isArray(node.enum) ? node.enum : undefined;
}
