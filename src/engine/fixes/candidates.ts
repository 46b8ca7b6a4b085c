import { getOrCreate, memoize } from "../cache/memoize.ts";
import { CAUSES, type CauseId } from "../causes/index.ts";
import { isObject, jsonEqual } from "../json/value.ts";
import { lowerFirst } from "../text.ts";
import { type Patch, type Proposal, patchContextOf, proposalOf, type Site } from "./patch.ts";
import { PATCHES, type PatchId } from "./patches/index.ts";

/** A patch to try, or a pair of patches whose ids are joined by `+`. */
export interface Candidate extends Patch {
  id: string;
}

/** Patches that may complete another patch, or make its result work in one more client. */
const FOLLOW_UPS: readonly PatchId[] = [
  "inline-ref",
  "union-to-types",
  "types-to-nullable",
  "add-type",
  "array-items",
  "const-to-enum",
  "one-of-to-any-of",
  "type-into-branches",
  "drop-idle-keywords",
  "empty-properties",
  "open-object",
  "types-to-union",
  "drop-null",
];

export function singlePatches(cause: CauseId): Candidate[] {
  return (CAUSES[cause].patches ?? []).map((id) => ({ id, ...PATCHES[id] }));
}

/** Pairs of patches for one location, tried when no single patch works for every client. */
export function pairedPatches(firsts: Candidate[]): Candidate[] {
  return firsts.filter(({ isForMembers }) => !isForMembers).flatMap(pairsWith);
}

function pairsWith(first: Candidate): Candidate[] {
  // Every pair needs the same proposal from the first patch.
  const proposedIn = memoize((_root: object) => new Map<string, Proposal | string>());
  return FOLLOW_UPS.filter((id) => id !== first.id).map((id) => ({
    ...first,
    id: `${first.id}+${id}`,
    effects: [...first.effects, ...PATCHES[id].effects],
    propose(site) {
      const start = getOrCreate(proposedIn(site.root), site.pointer, () => proposalOf(first, site) ?? "");
      return typeof start === "object" ? followedBy(PATCHES[id], start, site) : undefined;
    },
  }));
}

/** Applies a second patch to the result of `start`, and joins the two proposals. */
function followedBy(patch: Patch, start: Proposal, site: Site): Proposal | undefined {
  if (!isObject(start.node)) return undefined;
  const context = site.pointer === "" ? patchContextOf(start.node, site) : site;
  const end = proposalOf(patch, { ...context, pointer: site.pointer, node: start.node, rejected: [] });
  if (typeof end !== "object" || jsonEqual(end.node, site.node)) return undefined;
  const [effect = "keeps", opposite] = new Set([start.effect, end.effect].filter((each) => each !== "keeps"));
  if (opposite) return undefined;
  return {
    node: end.node,
    effect,
    isCopy: start.isCopy || end.isCopy,
    title: `${start.title}, and ${lowerFirst(end.title)}`,
    explanation: `${start.explanation} ${end.explanation}`,
  };
}
