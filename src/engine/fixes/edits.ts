/** Applies a patch at many locations of a schema, so that the tool is checked once for all of them. */

import type { Tool } from "../catalog/types.ts";
import type { VerifiedFix } from "../findings/advice.ts";
import type { Finding } from "../findings/types.ts";
import { splitPointer, valueAt } from "../json/pointer.ts";
import { getOwn, isObject, type Json, type JsonObject, jsonEqual, setOwn } from "../json/value.ts";
import { groupBy } from "../lists.ts";
import { definitionAt, unusedDefinitions, withoutDefinitions } from "../schema/definitions.ts";
import { schemaSteps } from "../schema/steps.ts";
import { asObject, isSchema, type Schema } from "../schema/walk.ts";
import { ancestorsOf, type Patch, type PatchContext, type Proposal, proposalOf, type Site } from "./patch.ts";
import { fixTarget, withFix } from "./target.ts";

/** A proposed patch at one location. */
export interface Edit extends Proposal {
  pointer: string;
  /** The findings that it should fix. */
  findings: Finding[];
}

interface Proposed {
  edits: Edit[];
  /** For each finding, why the patch applies to it but cannot be made. */
  obstacles: Map<Finding, string>;
}

export function proposeEdits(patch: Patch, context: PatchContext, findings: readonly Finding[]): Proposed {
  const bySite = groupBy(findings, ({ pointer }) => patch.siteFor?.(pointer, context.root) ?? pointer);
  const proposed: Proposed = { edits: [], obstacles: new Map() };
  for (const [pointer, here] of bySite) {
    const node = valueAt(context.root, pointer);
    const rejected = here.flatMap(({ keywords = [] }) => keywords);
    if (!isSchema(node) || isObject(node) === Boolean(patch.isForBooleans)) continue;
    const proposal = proposeAt(patch, { ...context, pointer, node: asObject(node), rejected });
    if (typeof proposal === "string") for (const finding of here) proposed.obstacles.set(finding, proposal);
    else if (proposal) proposed.edits.push({ ...proposal, pointer, findings: here });
  }
  return proposed;
}

function proposeAt(patch: Patch, site: Site): Proposal | string | undefined {
  const proposal = proposalOf(patch, site);
  if (typeof proposal !== "object") return proposal;
  if (breaksReference(site, proposal))
    return "A `$ref` points into the part that has to change. Move its target into `$defs` first.";
  if (proposal.effect === "keeps" || !isInverted(site)) return proposal;
  return {
    ...proposal,
    explanation: `${proposal.explanation} A \`oneOf\`, \`not\` or \`if\` around it may reverse this effect.`,
  };
}

function breaksReference({ refTargetsBelow, pointer, node, target }: Site, proposal: Proposal): boolean {
  if (target === "tool") return false;
  return (refTargetsBelow.get(pointer) ?? []).some((inner) => {
    const [before, after] = [node, proposal.node].map((each) => valueAt(each, inner.slice(pointer.length)));
    if (after !== undefined) return !proposal.keepsRefTargets && !jsonEqual(before, after);
    // A `$ref` may lose its target only if the patch removes that whole definition as unused.
    const definition = definitionAt(inner);
    const isRemoved = pointer === "" && definition && !valueAt(proposal.node, definition);
    return !(proposal.keepsRefTargets && isRemoved);
  });
}

/** Under `not`, `if` or `oneOf`, a subschema that accepts more can make the whole accept less, and the reverse. */
function isInverted({ pointer, keywords }: Site): boolean {
  return (
    schemaSteps(pointer).some(({ keyword }) => ["not", "if", "oneOf"].includes(keyword)) ||
    (definitionAt(pointer) !== undefined && (keywords.has("not") || keywords.has("if")))
  );
}

/** The edits that contain no other edit. They can be applied together. */
export function innermost(edits: readonly Edit[]): Edit[] {
  const outer = new Set(edits.flatMap(({ pointer }) => ancestorsOf(pointer)));
  return edits.filter(({ pointer }) => !outer.has(pointer));
}

/** Makes the one change that a finding's advice shows. */
export function withChange(tool: Tool, { target, pointer, after }: VerifiedFix): Tool {
  const root = fixTarget(tool, target);
  return root
    ? withFix(tool, { target, schema: applyEdits(root, [{ pointer, node: after as Schema }]) })
    : tool;
}

/** Returns the root with the edits applied and newly unused definitions removed. Unchanged parts are shared. */
export function applyEdits(root: JsonObject, edits: readonly Pick<Edit, "pointer" | "node">[]): JsonObject {
  const copies = new Set<Json>();
  const copyOnce = (value: Json): JsonObject => {
    const copy = copies.has(value) ? value : Array.isArray(value) ? [...value] : { ...(value as JsonObject) };
    copies.add(copy);
    return copy as JsonObject;
  };
  const wrapper: JsonObject = { root };
  for (const { pointer, node } of edits) {
    const path = ["root", ...splitPointer(pointer)];
    const last = path.pop() as string;
    let parent = wrapper;
    for (const key of path) {
      const child = copyOnce(getOwn(parent, key) as Json);
      setOwn(parent, key, child);
      parent = child;
    }
    setOwn(parent, last, node);
  }
  const patched = wrapper.root as JsonObject;
  // Definitions that were already unused are a separate cause. They stay, with the definitions that they refer to.
  return withoutDefinitions(patched, unusedDefinitions(patched, unusedDefinitions(root)));
}
