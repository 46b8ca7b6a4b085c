import type { Tool } from "../catalog/types.ts";
import type { NoFix } from "../findings/advice.ts";
import { isSameFinding } from "../findings/identity.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import { type Candidate, pairedPatches, singlePatches } from "./candidates.ts";
import { proposeEdits } from "./edits.ts";
import { describeFix, PatchTester } from "./patch-tester.ts";
import { fixTarget } from "./target.ts";
import type { Fix, FixOffer } from "./types.ts";

/** Every patch that removes a finding without adding an error for the chosen clients, for the user to choose from. */
export async function fixesFor(tool: Tool, given: Finding, options: AnalyzeOptions = {}): Promise<FixOffer> {
  const tester = new PatchTester(tool, options);
  const before = await tester.assess(tool);
  const finding =
    before.all.find((each) => isSameFinding(each, given) && each.cause === given.cause) ?? given;
  const isAllowed = (regression: Finding): boolean => !tester.forbids(tool, regression);
  const fixes = new Map<object, Fix>();
  let reason: NoFix | undefined;

  const offer = async (patch: Candidate): Promise<void> => {
    for (const [context] of tester.targets(tool, patch, [finding])) {
      const { edits, obstacles } = proposeEdits(patch, context, [finding]);
      for (const detail of obstacles.values()) reason ??= { reason: "obstacle", detail };
      if (edits.length === 0) continue;
      const { after, results } = await tester.try(before, context, edits, isAllowed);
      const [result] = results;
      if (!result?.fixed.length || fixes.has(after)) continue;
      const fix = describeFix(patch, context, result);
      if (!result.regression || isAllowed(result.regression))
        fixes.set(after, { ...fix, schema: fixTarget(after.tool, context.target) ?? {} });
      else if (reason?.reason !== "conflict") reason = { reason: "conflict", tried: fix };
    }
  };

  // The order of `FixRun`'s tiers, so that the first offer is the one that the report shows.
  const rank = ({ sideEffect, effect }: Fix): number => (sideEffect ? 2 : 0) + Number(effect !== "keeps");
  const bestRank = (): number => Math.min(...[...fixes.values()].map(rank));
  for (const patch of singlePatches(finding.cause)) await offer(patch);
  const [singles, bestSingle] = [[...fixes.values()], bestRank()];
  for (const patch of pairedPatches(singlePatches(finding.cause))) if (bestRank() > 0) await offer(patch);
  // A pair of patches is offered only if it is better than every single patch.
  const offered = [...fixes.values()].filter((fix) => singles.includes(fix) || rank(fix) < bestSingle);
  if (offered.length === 0) return { fixes: [], noFix: await tester.explainNoFix(tool, finding, reason) };
  return { fixes: offered.sort((a, b) => rank(a) - rank(b)) };
}
