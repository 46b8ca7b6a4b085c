import type { CauseId } from "../causes/index.ts";
import { CAUSES } from "../causes/index.ts";
import { isObject, jsonEqual } from "../json/value.ts";
import { lowerFirst } from "../text.ts";
import { type Patch, patchContextOf } from "./patch.ts";
import { PATCHES, type PatchId } from "./patches/index.ts";

export interface Candidate extends Patch {
  id: string;
}

/** Respellings that can finish what another patch began, or make its result suit one more client. */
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
];

export function singlePatches(cause: CauseId): Candidate[] {
  return (CAUSES[cause].patches ?? []).map((id) => ({ id, ...PATCHES[id] }));
}

/** Where no patch alone suits every client, two in a row at one place may. */
export function pairedPatches(cause: CauseId): Candidate[] {
  return singlePatches(cause)
    .filter(({ isForMembers }) => !isForMembers)
    .flatMap((first) => FOLLOW_UPS.filter((id) => id !== first.id).map((id) => inSequence(first, id)));
}

function inSequence(first: Candidate, nextId: PatchId): Candidate {
  return {
    ...first,
    id: `${first.id}+${nextId}`,
    propose(site) {
      const start = first.propose(site);
      if (typeof start !== "object" || start.effect !== "keeps" || !isObject(start.node)) return undefined;
      const { node } = start;
      const around = site.pointer === "" ? patchContextOf(node, site) : site;
      const end = PATCHES[nextId].propose({ ...around, pointer: site.pointer, node });
      if (typeof end !== "object" || end.effect !== "keeps" || jsonEqual(end.node, site.node))
        return undefined;
      return {
        node: end.node,
        effect: "keeps",
        title: `${start.title}, and ${lowerFirst(end.title)}`,
        explanation: `${start.explanation} ${end.explanation}`,
      };
    },
  };
}
