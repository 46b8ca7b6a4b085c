import { getOrCreate, memoize } from "../cache/memoize.ts";
import type { Tool } from "../catalog/types.ts";
import type { VerifiedFix } from "../findings/advice.ts";
import { isObject, type JsonObject, omit } from "../json/value.ts";
import { constraintsOf } from "../schema/keywords.ts";
import { readingOf } from "../schema/reader.ts";
import type { RefResolver } from "../schema/refs.ts";
import { type Schema, walkSchema } from "../schema/walk.ts";

/** Facts about a whole schema, computed once so that a patch only has to read its own subschema. */
export interface PatchContext {
  root: JsonObject;
  refs: RefResolver;
  target: VerifiedFix["target"];
  writtenFor: Tool["writtenFor"];
  /** Every keyword that the schema has anywhere. */
  keywords: ReadonlySet<string>;
  /** For each pointer, the pointers below it that a `$ref` leads to. */
  refTargetsBelow: ReadonlyMap<string, string[]>;
  /** How many `$ref`s lead to each pointer. */
  refCounts: ReadonlyMap<string, number>;
}

/** Where a patch is applied: the subschema at which a finding points. */
export interface Site extends PatchContext {
  pointer: string;
  /** A boolean schema is given in its object form. */
  node: JsonObject;
  /** The keywords of this subschema that a client rejects, where its findings name them. */
  rejected: string[];
}

/** The change that a patch proposes for one subschema. */
export interface Proposal extends Pick<VerifiedFix, "title" | "effect" | "explanation"> {
  /** The replacement for the site's subschema. */
  node: Schema;
  /** Set when subschemas change but each keeps its meaning, so that a `$ref` to one stays right. */
  keepsRefTargets?: boolean;
  /** Set when it repeats a part of the schema that is longer than the `$ref` to it. */
  isCopy?: boolean;
}

type Effect = Proposal["effect"];

/** One kind of rewrite, described by its `summary`. It knows no clients: `PatchTester` finds out where it helps. */
export interface Patch {
  /** What it does, for the docs. */
  summary: string;
  /** Every effect that its proposals can have. A proposal names its own only if there are several. */
  effects: readonly [Effect, ...Effect[]];
  /** Set if the patch changes a tool's other members, such as `annotations`, and not its schemas. */
  isForMembers?: true;
  /** Set if the patch applies to `true` and `false`. All others apply only to objects. */
  isForBooleans?: true;
  /** The subschema to change for a finding at `pointer`, if that is an ancestor. */
  siteFor?(pointer: string, root: JsonObject): string;
  /** Returns undefined if the patch does not apply here, or the reason as a string if it applies but is impossible. */
  propose(site: Site): (Omit<Proposal, "effect"> & { effect?: Effect }) | string | undefined;
}

export function proposalOf(patch: Patch, site: Site): Proposal | string | undefined {
  const proposal = patch.propose(site);
  return typeof proposal === "object" ? { effect: patch.effects[0], ...proposal } : proposal;
}

export function patchContextOf(
  root: JsonObject,
  { target, writtenFor }: Pick<PatchContext, "target" | "writtenFor">,
): PatchContext {
  return { ...factsOf(root), target, writtenFor };
}

const factsOf = memoize((root: JsonObject): Omit<PatchContext, "target" | "writtenFor"> => {
  const { refs } = readingOf(root);
  const keywords = new Set<string>();
  const refCounts = new Map<string, number>();
  walkSchema(root, (node) => {
    if (!isObject(node)) return;
    for (const keyword of Object.keys(node)) keywords.add(keyword);
    const resolved = refs.resolve(node);
    if (resolved) refCounts.set(resolved.pointer, (refCounts.get(resolved.pointer) ?? 0) + 1);
  });
  const refTargetsBelow = new Map<string, string[]>();
  for (const pointer of refCounts.keys()) {
    for (const ancestor of ancestorsOf(pointer))
      getOrCreate(refTargetsBelow, ancestor, () => []).push(pointer);
  }
  return { root, refs, keywords, refTargetsBelow, refCounts };
});

/** The pointers of all ancestors of `pointer`, nearest first. */
export function ancestorsOf(pointer: string): string[] {
  const ancestors: string[] = [];
  for (let rest = pointer; rest !== ""; ) {
    rest = rest.slice(0, Math.max(rest.lastIndexOf("/"), 0));
    ancestors.push(rest);
  }
  return ancestors;
}

/** Replaces `keyword` with `members` at the same position, so that the diff stays small. */
export function replaceKeyword(node: JsonObject, keyword: string, members: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(node).flatMap((entry) => {
      if (entry[0] === keyword) return Object.entries(members);
      return Object.hasOwn(members, entry[0]) ? [] : [entry];
    }),
  );
}

/** Replaces `keyword` with the keywords of its only branch. The node's own keywords win. */
export function unwrapBranch(node: JsonObject, keyword: string, branch: JsonObject): JsonObject {
  return replaceKeyword(node, keyword, omit(branch, ...Object.keys(omit(node, keyword))));
}

/** The keywords of a source node that constrain values, including OpenAPI's `nullable`. */
export function constraintKeywords(node: JsonObject): string[] {
  return "nullable" in node ? [...constraintsOf(node), "nullable"] : constraintsOf(node);
}
