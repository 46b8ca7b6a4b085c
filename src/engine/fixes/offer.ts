import { isSameFinding } from "../findings/identity.ts";
import type { Finding } from "../findings/types.ts";
import { proposeAt, withFix } from "./propose.ts";
import { conflictReason, noPatchReason } from "./reasons.ts";
import { Assessment, judge } from "./trial.ts";
import type { Fix } from "./types.ts";

export interface Remedy {
  fix: Fix;
  after: Assessment;
  harm: Finding | undefined;
}

/** The patches that mend a finding without a new error, or else the reason why there is none. */
export async function remediesFor(
  finding: Finding,
  before: Assessment,
  thorough: boolean,
): Promise<{ remedies: Remedy[]; reason: string }> {
  const { fixes, obstacles } = proposeAt(before.tool, finding);
  const remedies: Remedy[] = [];
  let conflict: string | undefined;
  for (const fix of fixes) {
    const after = new Assessment(withFix(before.tool, fix), before.options);
    const { mends, harm } = await judge(finding, before, after, thorough);
    if (!mends) continue;
    if (harm?.severity === "error") conflict ??= conflictReason(finding, fix, harm);
    else remedies.push({ fix: { ...fix, caution: harm?.message ?? null }, after, harm });
  }
  remedies.sort((a, b) => Number(b.fix.effect === "keeps") - Number(a.fix.effect === "keeps"));
  const isConverted = remedies.length === 0 && (await arisesInConversion(finding, before));
  return { remedies, reason: conflict ?? noPatchReason(finding, obstacles, isConverted) };
}

/** True when a client would take the source as written, and trips only over what the converter makes of it. */
async function arisesInConversion(
  finding: Finding,
  { tool, options, isUnconverted }: Assessment,
): Promise<boolean> {
  if (!finding.client || isUnconverted) return false;
  const firings = await new Assessment(tool, {
    ...options,
    converter: "none",
    clients: [finding.client],
  }).firings();
  return !firings.some((firing) => isSameFinding(firing, finding));
}
