/** A patch at many places of one schema at once, so that the tool is tried once for all of them. */
import type { Finding } from "../findings/types.ts";
import { splitPointer, valueAt } from "../json/pointer.ts";
import { getOwn, type Json, type JsonObject, jsonEqual, setOwn } from "../json/value.ts";
import { unusedDefinitions, withoutDefinitions } from "../schema/definitions.ts";
import { isSchema } from "../schema/walk.ts";
import type { Patch, PatchContext, Proposal, Site } from "./patch.ts";

/** A patch as it would be at one place. */
export interface Edit extends Proposal {
  pointer: string;
  /** Those that it is meant to mend. */
  findings: Finding[];
}

interface Proposed {
  edits: Edit[];
  /** Why the patch would fit but cannot be made. */
  obstacles: Map<Finding, string>;
}

export function proposeEdits(patch: Patch, around: PatchContext, findings: readonly Finding[]): Proposed {
  const bySite = new Map<string, Finding[]>();
  for (const finding of findings) {
    const pointer = patch.siteFor?.(finding.pointer) ?? finding.pointer;
    if (!bySite.get(pointer)?.push(finding)) bySite.set(pointer, [finding]);
  }
  const proposed: Proposed = { edits: [], obstacles: new Map() };
  for (const [pointer, here] of bySite) {
    const node = valueAt(around.root, pointer);
    const proposal = isSchema(node) ? proposeAt(patch, { ...around, pointer, node }) : undefined;
    if (typeof proposal === "string") for (const finding of here) proposed.obstacles.set(finding, proposal);
    else if (proposal) proposed.edits.push({ ...proposal, pointer, findings: here });
  }
  return proposed;
}

function proposeAt(patch: Patch, site: Site): Proposal | string | undefined {
  const proposal = patch.propose(site);
  if (typeof proposal !== "object") return proposal;
  if (breaksReference(site, proposal)) return "A `$ref` points into the part that would have to change.";
  if (proposal.effect === "keeps" || !isInverted(site)) return proposal;
  return {
    ...proposal,
    explanation: `${proposal.explanation} A \`oneOf\`, \`not\` or \`if\` around it may turn that round.`,
  };
}

const referredBelow = new WeakMap<PatchContext["referred"], Map<string, string[]>>();

function breaksReference({ referred, pointer, node, target }: Site, proposal: Proposal): boolean {
  if (target === "tool") return false;
  let below = referredBelow.get(referred);
  if (!below) {
    below = new Map();
    for (const each of referred) {
      for (const ancestor of ancestorsOf(each))
        if (!below.get(ancestor)?.push(each)) below.set(ancestor, [each]);
    }
    referredBelow.set(referred, below);
  }
  return (below.get(pointer) ?? []).some((inner) => {
    const [before, after] = [node, proposal.node].map((each) => valueAt(each, inner.slice(pointer.length)));
    // Only a patch that removes what nothing leads to takes a whole definition away.
    if (after === undefined)
      return !(
        proposal.respellsOnly &&
        pointer === "" &&
        !valueAt(proposal.node, inner.split("/", 3).join("/")) &&
        /^\/(\$defs|definitions)\//.test(inner)
      );
    return !proposal.respellsOnly && !jsonEqual(before, after);
  });
}

/** Under `not`, `if` or `oneOf`, a subschema that accepts more can make the whole accept less, and the reverse. */
function isInverted({ pointer, keywords }: Site): boolean {
  const steps = splitPointer(pointer);
  const isDefinition = /^\/(\$defs|definitions)\//.test(pointer);
  return (
    steps.some((step, i) => steps[i - 1] !== "properties" && ["not", "if", "oneOf"].includes(step)) ||
    (isDefinition && (keywords.has("not") || keywords.has("if")))
  );
}

/** Nearest first, and without `pointer` itself. */
export function ancestorsOf(pointer: string): string[] {
  const ancestors: string[] = [];
  for (let rest = pointer; rest !== ""; ) {
    rest = rest.slice(0, Math.max(rest.lastIndexOf("/"), 0));
    ancestors.push(rest);
  }
  return ancestors;
}

/** The edits that hold no other, which can be made together. */
export function innermost(edits: readonly Edit[]): Edit[] {
  const outer = new Set(edits.flatMap(({ pointer }) => ancestorsOf(pointer)));
  return edits.filter(({ pointer }) => !outer.has(pointer));
}

/** The root with every edit made, less the definitions that this leaves unused. All else is shared. */
export function applyEdits(root: JsonObject, edits: readonly Edit[]): JsonObject {
  const copies = new Set<Json>();
  const own = (value: Json): JsonObject => {
    const copy = copies.has(value) ? value : Array.isArray(value) ? [...value] : { ...(value as JsonObject) };
    copies.add(copy);
    return copy as JsonObject;
  };
  const holder: JsonObject = { root };
  for (const { pointer, node } of edits) {
    const path = ["root", ...splitPointer(pointer)];
    const last = path.pop() as string;
    let parent = holder;
    for (const key of path) {
      const child = own(getOwn(parent, key) as Json);
      setOwn(parent, key, child);
      parent = child;
    }
    setOwn(parent, last, node);
  }
  const patched = holder.root as JsonObject;
  // A definition that was unused before is another cause, and keeps those that it refers to.
  return withoutDefinitions(patched, unusedDefinitions(patched, unusedDefinitions(root)));
}
