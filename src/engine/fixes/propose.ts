import type { Tool } from "../catalog/types.ts";
import type { Finding } from "../findings/types.ts";
import { isWithin, splitPointer, valueAt } from "../json/pointer.ts";
import { isObject, jsonEqual } from "../json/value.ts";
import { RefResolver } from "../schema/refs.ts";
import { isSchema, walkSchema } from "../schema/walk.ts";
import { usesKeyword } from "./meaning.ts";
import type { Patch, Proposal, Site } from "./patch.ts";
import { addType } from "./patches/add-type.ts";
import { arrayItems, stringItems } from "./patches/array-items.ts";
import { booleanSchema } from "./patches/boolean-schema.ts";
import { constToEnum } from "./patches/const-to-enum.ts";
import { flattenRootUnion } from "./patches/flatten-root.ts";
import { inlineRef } from "./patches/inline-ref.ts";
import { mergeBranches } from "./patches/merge-branches.ts";
import { nestedOneOfsToAnyOf, oneOfToAnyOf } from "./patches/one-of-to-any-of.ts";
import { openObject } from "./patches/open-object.ts";
import { nullableToTypes, typesToUnion } from "./patches/types-to-union.ts";
import { unionToTypes } from "./patches/union-to-types.ts";
import { dropDialect, updateDraft } from "./patches/update-draft.ts";
import type { Fix } from "./types.ts";

/** Of two that both mend a finding, "Fix all" takes the earlier. */
const PATCHES: readonly Patch[] = [
  booleanSchema,
  inlineRef,
  mergeBranches,
  unionToTypes,
  addType,
  arrayItems,
  stringItems,
  typesToUnion,
  nullableToTypes,
  oneOfToAnyOf,
  nestedOneOfsToAnyOf,
  openObject,
  constToEnum,
  flattenRootUnion,
  updateDraft,
  dropDialect,
];

/** Client rules whose findings stand on the tool, though their cause is in its output schema. */
const ABOUT_OUTPUT = ["claude-desktop/output-draft7"];

interface Proposals {
  fixes: Fix[];
  /** Why a patch that would fit cannot be made. */
  obstacles: string[];
}

/** Every patch that fits the subschema, whether or not it mends anything. */
export function proposeAt(
  tool: Tool,
  { rule, pointer, schema }: Pick<Finding, "rule" | "pointer" | "schema">,
): Proposals {
  const proposals: Proposals = { fixes: [], obstacles: [] };
  const target = ABOUT_OUTPUT.includes(rule) ? "output" : schema;
  const root = target === "input" ? tool.inputSchema : tool.outputSchema;
  const node = root && valueAt(root, pointer);
  if (!root || !isSchema(node)) return proposals;
  const site: Site = { root, refs: new RefResolver(root), pointer, node, target };

  for (const patch of PATCHES) {
    const proposal = patch.propose(site);
    if (proposal === undefined) continue;
    if (typeof proposal === "string") proposals.obstacles.push(proposal);
    else if (breaksReference(site, proposal))
      proposals.obstacles.push("A `$ref` points into the part that would have to change.");
    else {
      const { title, schema: patched } = proposal;
      proposals.fixes.push({
        id: patch.id,
        title,
        pointer,
        ...effectInContext(site, proposal),
        caution: null,
        target,
        schema: patched,
      });
    }
  }
  return proposals;
}

function breaksReference({ refs, pointer, root }: Site, { schema, respellsOnly }: Proposal): boolean {
  const patched = new RefResolver(schema);
  let breaks = false;
  walkSchema(schema, (node) => {
    if (!isObject(node) || typeof node.$ref !== "string" || breaks) return;
    const [before, after] = [refs.resolve(root, node.$ref), patched.resolve(node)];
    if (!before) return;
    const isInside = before.pointer !== pointer && isWithin(before.pointer, pointer);
    breaks = !after || (isInside && !respellsOnly && !jsonEqual(before.schema, after.schema));
  });
  return breaks;
}

/** Under `not`, `if` or `oneOf`, a subschema that accepts more can make the whole accept less, and the reverse. */
function effectInContext(
  { root, pointer }: Site,
  { effect, explanation }: Proposal,
): Pick<Fix, "effect" | "explanation"> {
  if (effect === "keeps") return { effect, explanation };
  const steps = splitPointer(pointer);
  const around = steps.filter(
    (step, i) => steps[i - 1] !== "properties" && ["not", "if", "oneOf"].includes(step),
  );
  const isShared = /^\/(\$defs|definitions)\//.test(pointer) && usesKeyword(root, "not", "if");
  if (around.length === 0 && !isShared) return { effect, explanation };
  return {
    effect,
    explanation: `${explanation} A \`oneOf\`, \`not\` or \`if\` around it may turn that round.`,
  };
}

export function withFix(tool: Tool, { target, schema }: Fix): Tool {
  return target === "input" ? { ...tool, inputSchema: schema } : { ...tool, outputSchema: schema };
}
