import type { Tool } from "../catalog/types.ts";
import { isSameFinding } from "../findings/identity.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import { type Candidate, pairedPatches, singlePatches } from "./candidates.ts";
import { proposeEdits } from "./edits.ts";
import { describeFix, PatchTester } from "./patch-tester.ts";
import { Reasons } from "./reasons.ts";
import { fixTarget } from "./target.ts";
import type { Fix, FixOffer } from "./types.ts";

/** The patches that remove a finding, when tried, without adding an error for the chosen clients. */
export async function fixesFor(tool: Tool, given: Finding, options: AnalyzeOptions = {}): Promise<FixOffer> {
  const tester = new PatchTester(tool, options);
  const before = await tester.assess(tool);
  const finding =
    before.all.find((each) => isSameFinding(each, given) && each.cause === given.cause) ?? given;
  const reasons = new Reasons(tester, tool);
  const fixes = new Map<object, Fix>();

  const offer = async (patch: Candidate): Promise<void> => {
    for (const [context] of tester.targets(tool, patch, [finding])) {
      const { edits, obstacles } = proposeEdits(patch, context, [finding]);
      reasons.noteObstacles(obstacles);
      const [edit] = edits;
      if (!edit) continue;
      const { after, results } = await tester.try(before, context, edits);
      const [result] = results;
      if (!result?.fixed.length || fixes.has(after)) continue;
      if (result.regression && tester.forbids(tool, result.regression)) reasons.noteConflict(edit, result);
      else {
        const schema = fixTarget(after.tool, context.target) ?? {};
        fixes.set(after, { ...describeFix(patch, context.target, edit, result), schema });
      }
    }
  };

  const isHarmless = ({ effect, caution }: Fix): boolean => effect === "keeps" && caution === null;
  for (const patch of singlePatches(finding.cause)) await offer(patch);
  const singles = [...fixes.values()];
  for (const patch of pairedPatches(finding.cause))
    if (![...fixes.values()].some(isHarmless)) await offer(patch);
  // A pair of patches is offered only if it is better than every single patch.
  const hasKeeping = singles.some(({ effect }) => effect === "keeps");
  const offered = [...fixes.values()].filter(
    (fix) => singles.includes(fix) || isHarmless(fix) || !hasKeeping,
  );
  const rank = (fix: Fix): number => Number(isHarmless(fix)) + Number(fix.effect === "keeps");
  offered.sort((a, b) => rank(b) - rank(a));
  return { fixes: offered, reason: offered.length > 0 ? null : await reasons.for(finding) };
}
