import type { Tool } from "../catalog/types.ts";
import { isSameFinding } from "../findings/identity.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import { type Candidate, pairedPatches, singlePatches } from "./candidates.ts";
import { proposeEdits } from "./edits.ts";
import { Reasons } from "./reasons.ts";
import { fixTarget } from "./target.ts";
import type { Fix, FixOffer } from "./types.ts";
import { describeFix, Workbench } from "./workbench.ts";

/** The patches to a tool's source that were seen to remove a finding and to bring no new error for the chosen clients. */
export async function fixesFor(tool: Tool, given: Finding, options: AnalyzeOptions = {}): Promise<FixOffer> {
  const bench = new Workbench(tool, options);
  const before = await bench.assess(tool);
  const finding =
    before.all.find((each) => isSameFinding(each, given) && each.cause === given.cause) ?? given;
  const reasons = new Reasons(bench, tool);
  const fixes = new Map<object, Fix>();

  const offer = async (patch: Candidate): Promise<void> => {
    for (const [around] of bench.targets(tool, patch, [finding])) {
      const { edits, obstacles } = proposeEdits(patch, around, [finding]);
      reasons.noteObstacles(obstacles);
      const [edit] = edits;
      if (!edit) continue;
      const { after, verdicts } = await bench.try(before, around, edits);
      const [verdict] = verdicts;
      if (!verdict?.mended.length || fixes.has(after)) continue;
      if (verdict.harm && bench.forbids(tool, verdict.harm)) reasons.noteRefusal(edit, verdict);
      else {
        const schema = fixTarget(after.tool, around.target) ?? {};
        fixes.set(after, { ...describeFix(patch, around.target, edit, verdict), schema });
      }
    }
  };

  const isHarmless = ({ effect, caution }: Fix): boolean => effect === "keeps" && caution === null;
  for (const patch of singlePatches(finding.cause)) await offer(patch);
  const singles = [...fixes.values()];
  for (const patch of pairedPatches(finding.cause))
    if (![...fixes.values()].some(isHarmless)) await offer(patch);
  // A longer way is worth showing only where it does better than the short ones.
  const hasKeeping = singles.some(({ effect }) => effect === "keeps");
  const offered = [...fixes.values()].filter(
    (fix) => singles.includes(fix) || isHarmless(fix) || !hasKeeping,
  );
  const rank = (fix: Fix): number => Number(isHarmless(fix)) + Number(fix.effect === "keeps");
  offered.sort((a, b) => rank(b) - rank(a));
  return { fixes: offered, reason: offered.length > 0 ? null : await reasons.for(finding) };
}
