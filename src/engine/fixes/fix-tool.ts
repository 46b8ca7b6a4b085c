import type { Tool } from "../catalog/types.ts";
import type { CauseId } from "../causes/index.ts";
import { CAUSE_IDS, CAUSES } from "../causes/index.ts";
import { kindOf } from "../findings/identity.ts";
import { compareHarm, isAtLeastAsBad } from "../findings/order.ts";
import type { Finding } from "../findings/types.ts";
import type { Assessment } from "./assessment.ts";
import { type Candidate, pairedPatches, singlePatches } from "./candidates.ts";
import { type Edit, innermost, proposeEdits } from "./edits.ts";
import type { PatchContext } from "./patch.ts";
import { OUT_OF_TIME, Reasons } from "./reasons.ts";
import type { Verdict } from "./trial.ts";
import type { AppliedFix, FixedTool, FixOptions } from "./types.ts";
import { describeFix, OutOfTime, Workbench } from "./workbench.ts";

/** Mends what can be mended without changing what the tool accepts. A second run changes nothing. */
export async function fixTool(tool: Tool, options: FixOptions = {}): Promise<FixedTool> {
  const bench = new Workbench(tool, options);
  const isWanted = ({ cause, severity, client }: Finding): boolean =>
    client !== bench.guard &&
    (options.cause ? cause === options.cause : severity !== "info" || CAUSES[cause].isWaste === true);
  const run = new FixRun(bench, await bench.assess(tool), isWanted);
  let isFinished = true;
  try {
    while (await run.round());
  } catch (error) {
    if (!(error instanceof OutOfTime)) throw error;
    isFinished = false;
  }
  const left: FixedTool["left"] = [];
  for (const finding of run.current.reported.filter(isWanted))
    left.push({ finding, reason: isFinished ? await run.reasons.for(finding) : OUT_OF_TIME });
  return { tool: run.current.tool, applied: run.applied(), left };
}

/** Takes a tool from one version to a better one. Each step is one patch, at all the places where it helps. */
class FixRun {
  current: Assessment;
  reasons: Reasons;
  readonly #steps: { fix: AppliedFix; harm: Finding | undefined }[] = [];
  readonly #bench: Workbench;
  readonly #isWanted: (finding: Finding) => boolean;
  /** Two patches that undo each other would otherwise never stop. */
  readonly #visited = new Set<Assessment>();

  constructor(bench: Workbench, start: Assessment, isWanted: (finding: Finding) => boolean) {
    this.#bench = bench;
    this.#isWanted = isWanted;
    this.current = start;
    this.reasons = new Reasons(bench, start.tool);
    this.#visited.add(start);
  }

  /** Whether anything changed. A patch can uncover other faults, which the next round takes up. */
  async round(): Promise<boolean> {
    const start = this.current;
    this.reasons = new Reasons(this.#bench, start.tool);
    // Waste goes first, so that nothing is mended only to be removed.
    const causes = new Set([
      ...CAUSE_IDS.filter((cause) => CAUSES[cause].isWaste),
      ...this.#wanted()
        .sort(compareHarm)
        .map(({ cause }) => cause),
    ]);
    for (const patchesOf of [singlePatches, pairedPatches]) {
      for (const cause of causes) await this.#mend(cause, patchesOf(cause));
      if (this.current !== start) return true;
    }
    return false;
  }

  /** What a later patch has mended is no longer the price of an earlier one. */
  applied(): AppliedFix[] {
    const { all, couldShow } = this.current;
    const kinds = new Set(all.map(kindOf));
    return this.#steps.map(({ fix, harm }) =>
      harm && couldShow(harm) && !kinds.has(kindOf(harm)) ? { ...fix, caution: null } : fix,
    );
  }

  /** With the places that the report cut short, each as severe as the report takes its kind to be. */
  #wanted(): Finding[] {
    const reported = this.current.reported.filter(this.#isWanted).sort(compareHarm).reverse();
    const severities = new Map(
      reported.map((finding) => [kindOf(finding) + finding.cause, finding.severity]),
    );
    return this.current.all.flatMap((finding) => {
      const severity = this.#isWanted(finding) && severities.get(kindOf(finding) + finding.cause);
      return severity ? [{ ...finding, severity }] : [];
    });
  }

  async #mend(cause: CauseId, patches: Candidate[]): Promise<void> {
    let [assessed, findings]: [Assessment | undefined, Finding[]] = [undefined, []];
    for (const patch of patches) {
      if (assessed !== this.current) findings = this.#wanted().filter((finding) => finding.cause === cause);
      assessed = this.current;
      for (const [around, concerned] of this.#bench.targets(assessed.tool, patch, findings)) {
        const { edits, obstacles } = proposeEdits(patch, around, concerned);
        this.reasons.noteObstacles(obstacles);
        if (await this.#applySome(patch, around, edits)) break;
      }
    }
  }

  async #applySome(patch: Candidate, around: PatchContext, edits: Edit[]): Promise<boolean> {
    for (const keeps of [true, false]) {
      // Those that change what is accepted are tried only to tell of them.
      let waiting = edits.filter(({ effect }) => (effect === "keeps") === keeps);
      while (waiting.length > 0) {
        const layer = new Set(innermost(waiting));
        if (await this.#applyLayer(patch, around, [...layer])) return true;
        waiting = waiting.filter((edit) => !layer.has(edit));
      }
    }
    return false;
  }

  /** Leaves out the edits that fail, and tries the rest again, until all that are left do well. */
  async #applyLayer(patch: Candidate, around: PatchContext, layer: Edit[]): Promise<boolean> {
    for (let edits = layer; edits.length > 0; ) {
      const { after, verdicts } = await this.#bench.try(this.current, around, edits);
      const verdictOf = (index: number): Verdict => verdicts[index] as Verdict;
      const sound = edits.filter((edit, index) => edit.effect === "keeps" && this.#isGain(verdictOf(index)));
      if (sound.length === edits.length) {
        if (this.#visited.has(after)) return false;
        this.#visited.add(after);
        this.current = after;
        for (const [index, edit] of edits.entries())
          this.#steps.push({
            fix: describeFix(patch, around.target, edit, verdictOf(index)),
            harm: verdictOf(index).harm,
          });
        return true;
      }
      for (const [index, edit] of edits.entries()) {
        if (!this.#isGain(verdictOf(index))) this.reasons.noteRefusal(edit, verdictOf(index));
        else if (edit.effect !== "keeps") this.reasons.noteChoice(edit, verdictOf(index));
      }
      const hopeful = edits.filter(
        ({ effect }, index) =>
          effect === "keeps" && verdictOf(index).isShared && verdictOf(index).mended.length > 0,
      );
      edits = sound.length > 0 ? sound : hopeful.slice(0, Math.min(hopeful.length, edits.length >> 1));
    }
    return false;
  }

  /** A patch may cost something, but only less than what it mends. */
  #isGain({ mended, harm }: Verdict): boolean {
    if (!harm) return mended.length > 0;
    return (
      !this.#bench.forbids(this.current.tool, harm) && mended.some((each) => !isAtLeastAsBad(harm, each))
    );
  }
}
