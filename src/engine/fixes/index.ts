import type { Tool } from "../catalog/types.ts";
import { isSameFinding } from "../findings/identity.ts";
import { isAtLeastAsBad } from "../findings/order.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import { canonicalJson } from "../json/value.ts";
import { type Remedy, remediesFor } from "./offer.ts";
import { conflictReason, unaskedReason } from "./reasons.ts";
import { Assessment, isSameKind, newFindings } from "./trial.ts";
import type { FixedTool, FixOffer } from "./types.ts";

export type { Fix, FixedTool, FixOffer } from "./types.ts";

/** The patches to a tool's source that were seen to remove a finding and to bring no new error for the chosen clients. */
export async function fixesFor(
  tool: Tool,
  finding: Finding,
  options: AnalyzeOptions = {},
): Promise<FixOffer> {
  const { remedies, reason } = await remediesFor(finding, new Assessment(tool, options), true);
  return { fixes: remedies.map(({ fix }) => fix), reason: remedies.length > 0 ? null : reason };
}

interface Round extends Omit<FixedTool, "tool"> {
  after: Assessment;
}

/** Mends the errors and warnings that can be mended without changing what the tool accepts. A second run changes nothing. */
export async function fixTool(tool: Tool, options: AnalyzeOptions = {}): Promise<FixedTool> {
  const applied: FixedTool["applied"] = [];
  const seen = new Set<string>();
  let current = new Assessment(tool, options);
  for (;;) {
    let round = await fixRound(current, false);
    const harms = newFindings(await current.findings(), await round.after.findings());
    if (harms.some(({ severity }) => severity === "error")) round = await fixRound(current, true);

    const { inputSchema, outputSchema = null } = round.after.tool;
    const state = canonicalJson([inputSchema, outputSchema]);
    // Two patches that undo each other would otherwise never stop.
    if (round.applied.length === 0 || seen.has(state))
      return { tool: current.tool, applied, left: round.left };
    seen.add(state);
    applied.push(...round.applied);
    current = round.after;
  }
}

/** One try at each finding. A patch can uncover others, which the next round takes up. */
async function fixRound(start: Assessment, thorough: boolean): Promise<Round> {
  const reported = (await start.findings()).filter(({ severity }) => severity !== "info");
  const unlisted = (start.isUnconverted ? await start.firings() : []).filter(
    (firing) =>
      firing.severity !== "info" &&
      reported.some((finding) => isSameKind(finding, firing)) &&
      !reported.some((finding) => isSameFinding(finding, firing)),
  );
  // Errors go first. Then the deepest, since a patch moves only what lies below it.
  const queue = [...reported, ...unlisted].sort(
    (a, b) =>
      Number(b.severity === "error") - Number(a.severity === "error") || b.pointer.length - a.pointer.length,
  );

  const round: Round = { after: start, applied: [], left: [] };
  const reasons = new Map<Finding, string>();
  for (const finding of queue) {
    if (round.after !== start && !(await stillStands(finding, start, round.after))) continue;
    const { remedies, reason } = await remediesFor(finding, round.after, thorough);
    const safe = remedies.find(
      ({ fix, harm }) => fix.effect === "keeps" && !(harm && isAtLeastAsBad(harm, finding)),
    );
    if (safe) {
      const { schema: _, ...fix } = safe.fix;
      round.applied.push(fix);
      round.after = safe.after;
    } else {
      reasons.set(finding, remedies[0] ? whyNotApplied(finding, remedies[0]) : reason);
    }
  }
  round.left = reported.flatMap((finding) => {
    const reason = reasons.get(finding);
    return reason ? [{ finding, reason }] : [];
  });
  return round;
}

/** One patch often mends the same place for several clients. */
async function stillStands(finding: Finding, start: Assessment, now: Assessment): Promise<boolean> {
  const holds = (list: Finding[]): boolean => list.some((other) => isSameFinding(other, finding));
  return !start.isUnconverted || !holds(await start.firings()) || holds(await now.firings());
}

function whyNotApplied(finding: Finding, { fix, harm }: Remedy): string {
  return fix.effect === "keeps" && harm ? conflictReason(finding, fix, harm) : unaskedReason(fix);
}
