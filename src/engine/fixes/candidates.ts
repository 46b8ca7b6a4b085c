import { CAUSES, type CauseId } from "../causes/index.ts";
import { isObject, jsonEqual } from "../json/value.ts";
import { lowerFirst } from "../text.ts";
import { type Patch, patchContextOf } from "./patch.ts";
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
  return firsts
    .filter(({ isForMembers }) => !isForMembers)
    .flatMap((first) => FOLLOW_UPS.filter((id) => id !== first.id).map((id) => inSequence(first, id)));
}

function inSequence(first: Candidate, nextId: PatchId): Candidate {
  return {
    ...first,
    id: `${first.id}+${nextId}`,
    effects: [...first.effects, ...PATCHES[nextId].effects],
    propose(site) {
      const start = first.propose(site);
      if (typeof start !== "object" || !isObject(start.node)) return undefined;
      const { node } = start;
      const context = site.pointer === "" ? patchContextOf(node, site) : site;
      const end = PATCHES[nextId].propose({ ...context, pointer: site.pointer, node, rejected: [] });
      if (typeof end !== "object" || jsonEqual(end.node, site.node)) return undefined;
      const effects = new Set([start.effect, end.effect].filter((effect) => effect !== "keeps"));
      const [effect = "keeps", opposite] = effects;
      if (opposite) return undefined;
      return {
        node: end.node,
        effect,
        isCopy: start.isCopy || end.isCopy,
        title: `${start.title}, and ${lowerFirst(end.title)}`,
        explanation: `${start.explanation} ${end.explanation}`,
      };
    },
  };
}
