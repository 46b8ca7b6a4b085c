import type { Tool } from "../catalog/types.ts";
import { CAUSE_IDS, CAUSES, type CauseId } from "../causes/index.ts";
import { kindOf } from "../findings/identity.ts";
import { compareHarm, isAtLeastAsBad } from "../findings/order.ts";
import type { Finding } from "../findings/types.ts";
import type { Assessment } from "./assessment.ts";
import { type Candidate, pairedPatches, singlePatches } from "./candidates.ts";
import type { EditResult } from "./compare.ts";
import { type Edit, innermost, proposeEdits } from "./edits.ts";
import type { PatchContext } from "./patch.ts";
import { describeFix, OutOfTime, PatchTester } from "./patch-tester.ts";
import { OUT_OF_TIME, Reasons } from "./reasons.ts";
import type { AppliedFix, FixedTool, FixOptions } from "./types.ts";

/** Applies every fix that does not change what the tool accepts. A second run changes nothing. */
export async function fixTool(tool: Tool, options: FixOptions = {}): Promise<FixedTool> {
  const tester = new PatchTester(tool, options);
  const isWanted = ({ cause, severity, client }: Finding): boolean =>
    client !== tester.formatClient &&
    (options.cause ? cause === options.cause : severity !== "info" || CAUSES[cause].isWaste === true);
  const run = new FixRun(tester, await tester.assess(tool), isWanted);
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

/** Fixes a tool step by step. Each step applies one patch at all the locations where it helps. */
class FixRun {
  current: Assessment;
  reasons: Reasons;
  readonly #steps: { fix: AppliedFix; regression: Finding | undefined }[] = [];
  readonly #tester: PatchTester;
  readonly #isWanted: (finding: Finding) => boolean;
  /** Two patches that undo each other would otherwise never stop. */
  readonly #visited = new Set<Assessment>();

  constructor(tester: PatchTester, start: Assessment, isWanted: (finding: Finding) => boolean) {
    this.#tester = tester;
    this.#isWanted = isWanted;
    this.current = start;
    this.reasons = new Reasons(tester, start.tool);
    this.#visited.add(start);
  }

  /** Returns whether anything changed. A patch can reveal other problems, which the next round handles. */
  async round(): Promise<boolean> {
    const start = this.current;
    this.reasons = new Reasons(this.#tester, start.tool);
    // Unused definitions go first, so that nothing is fixed and then removed.
    const causes = new Set([
      ...CAUSE_IDS.filter((cause) => CAUSES[cause].isWaste),
      ...this.#wanted()
        .sort(compareHarm)
        .map(({ cause }) => cause),
    ]);
    for (const patchesOf of [singlePatches, pairedPatches]) {
      for (const cause of causes) await this.#fixCause(cause, patchesOf(cause));
      if (this.current !== start) return true;
    }
    return false;
  }

  /** Drops a fix's caution if a later fix has removed that side effect. */
  applied(): AppliedFix[] {
    const { all, couldDetect } = this.current;
    const kinds = new Set(all.map(kindOf));
    return this.#steps.map(({ fix, regression }) =>
      regression && couldDetect(regression) && !kinds.has(kindOf(regression))
        ? { ...fix, caution: null }
        : fix,
    );
  }

  /** The findings to fix, each with the worst severity that the report gives to its kind. */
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

  async #fixCause(cause: CauseId, patches: Candidate[]): Promise<void> {
    let [assessed, findings]: [Assessment | undefined, Finding[]] = [undefined, []];
    for (const patch of patches) {
      if (assessed !== this.current) findings = this.#wanted().filter((finding) => finding.cause === cause);
      assessed = this.current;
      for (const [context, relevant] of this.#tester.targets(assessed.tool, patch, findings)) {
        const { edits, obstacles } = proposeEdits(patch, context, relevant);
        this.reasons.noteObstacles(obstacles);
        if (await this.#applySome(patch, context, edits)) break;
      }
    }
  }

  async #applySome(patch: Candidate, context: PatchContext, edits: Edit[]): Promise<boolean> {
    for (const keeps of [true, false]) {
      // Edits that change what is accepted are tried only so that they can be suggested.
      let waiting = edits.filter(({ effect }) => (effect === "keeps") === keeps);
      while (waiting.length > 0) {
        const batch = new Set(innermost(waiting));
        if (await this.#applyBatch(patch, context, [...batch])) return true;
        waiting = waiting.filter((edit) => !batch.has(edit));
      }
    }
    return false;
  }

  /** Drops the edits that fail and tries the rest again, until all remaining edits succeed. */
  async #applyBatch(patch: Candidate, context: PatchContext, batch: Edit[]): Promise<boolean> {
    for (let edits = batch; edits.length > 0; ) {
      const { after, results } = await this.#tester.try(this.current, context, edits);
      const resultOf = (index: number): EditResult => results[index] as EditResult;
      const successful = edits.filter(
        (edit, index) => edit.effect === "keeps" && this.#isImprovement(resultOf(index)),
      );
      if (successful.length === edits.length) {
        if (this.#visited.has(after)) return false;
        this.#visited.add(after);
        this.current = after;
        for (const [index, edit] of edits.entries())
          this.#steps.push({
            fix: describeFix(patch, context.target, edit, resultOf(index)),
            regression: resultOf(index).regression,
          });
        return true;
      }
      for (const [index, edit] of edits.entries()) {
        if (!this.#isImprovement(resultOf(index))) this.reasons.noteConflict(edit, resultOf(index));
        else if (edit.effect !== "keeps") this.reasons.noteChoice(edit, resultOf(index));
      }
      // If the edits only fail together, as over a size limit, half of them may work.
      const retryable = edits.filter(
        ({ effect }, index) =>
          effect === "keeps" && resultOf(index).isShared && resultOf(index).fixed.length > 0,
      );
      edits = successful.length > 0 ? successful : retryable.slice(0, Math.floor(edits.length / 2));
    }
    return false;
  }

  /** A patch may have a side effect, if it is less severe than a finding that the patch fixes. */
  #isImprovement({ fixed, regression }: EditResult): boolean {
    if (!regression) return fixed.length > 0;
    return (
      !this.#tester.forbids(this.current.tool, regression) &&
      fixed.some((each) => !isAtLeastAsBad(regression, each))
    );
  }
}
