import { memoize } from "../cache/memoize.ts";
import type { Tool } from "../catalog/types.ts";
import { CAUSES, type CauseId } from "../causes/index.ts";
import type { Advice, NoFix } from "../findings/advice.ts";
import { kindOf } from "../findings/identity.ts";
import { compareHarm } from "../findings/order.ts";
import type { Finding } from "../findings/types.ts";
import { valueAt } from "../json/pointer.ts";
import { type Assessment, findingKey, reportedKeys } from "./assessment.ts";
import { type Candidate, pairedPatches, singlePatches } from "./candidates.ts";
import { type AppliedFix, describeFix, type EditResult, movedBetween } from "./compare.ts";
import { type Edit, innermost, proposeEdits } from "./edits.ts";
import { ancestorsOf, type PatchContext, patchContextOf } from "./patch.ts";
import { OutOfTime, type PatchTester } from "./patch-tester.ts";
import { fixTarget } from "./target.ts";

/** Picks the findings to fix from those of one version of a tool. */
export type Selector = (findings: Finding[]) => Finding[];

/** What a fix may do, in order of preference. The last two are unsafe. */
const TIERS = ["safe", "changes-meaning", "error-to-warning"] as const;
type Tier = (typeof TIERS)[number];

function fitsTier(effect: Edit["effect"], tier: Tier): boolean {
  return tier === "error-to-warning" || (effect === "keeps") === (tier === "safe");
}

/** Each target that the patch may change (input schema, output schema or other members), with its findings. */
function* targetsOf(tool: Tool, patch: Candidate, findings: Finding[]): Generator<[PatchContext, Finding[]]> {
  for (const target of patch.isForMembers ? (["tool"] as const) : (["input", "output"] as const)) {
    // A finding about the whole tool may have its cause in the output schema.
    const relevant = findings.filter(
      ({ schema, pointer }) => target === "tool" || schema === target || (target === "output" && !pointer),
    );
    const root = relevant.length > 0 && fixTarget(tool, target);
    if (root) yield [patchContextOf(root, { target, writtenFor: tool.writtenFor }), relevant];
  }
}

/** One patch, applied at one or more locations. */
interface Step {
  /** By target and pointer. */
  fixes: Map<string, AppliedFix>;
  isSafe: boolean;
  after: Assessment;
}

/** Fixes a tool step by step. Each step applies one patch at all the locations where it helps. */
export class FixRun {
  current: Assessment;
  readonly #start: Assessment;
  readonly #steps: Step[] = [];
  readonly #tester: PatchTester;
  readonly #select: Selector;
  /** The first reason why each finding was not fixed, by `findingKey`. A conflict wins over the others. */
  readonly #reasons = new Map<string, NoFix>();
  /** The patches that have applied somewhere, as cause and id. Only those can start a pair. */
  readonly #proposing = new Set<string>();
  #hasMoved = (_finding: Finding): boolean => false;
  #isOutOfTime = false;

  constructor(tester: PatchTester, start: Assessment, select: Selector) {
    this.#tester = tester;
    this.#select = select;
    this.#start = start;
    this.current = start;
  }

  async finish(unsafe: boolean): Promise<this> {
    try {
      while (await this.#round(unsafe ? TIERS : ["safe"]));
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      this.#isOutOfTime = true;
    }
    this.#hasMoved = movedBetween(this.#start, this.current);
    return this;
  }

  applied(): AppliedFix[] {
    return this.#steps.flatMap(({ fixes }) => [...fixes.values()]);
  }

  /** The change that removed a finding of the first version, relative to that version, or why it is still there. */
  async adviceFor(finding: Finding): Promise<Advice> {
    const key = findingKey(finding);
    const last = this.#steps.findIndex(({ after }) => !reportedKeys(after).has(key));
    const steps = this.#steps.slice(0, last + 1);
    const step = steps.at(-1);
    if (step && !this.#hasMoved(finding)) {
      const changes = [finding.pointer, ...ancestorsOf(finding.pointer)].map((each) => finding.schema + each);
      const here = steps.flatMap(({ fixes }) => changes.flatMap((each) => fixes.get(each) ?? []));
      const { cause: _, ...fix } = here.at(-1) ?? (step.fixes.values().next().value as AppliedFix);
      const { pointer } = here.reduce((a, b) => (b.pointer.length < a.pointer.length ? b : a), fix);
      const [before = null, after = null] = [this.#start, step.after].map(({ tool }) =>
        valueAt(fixTarget(tool, fix.target) ?? null, pointer),
      );
      const safety = steps.every(({ isSafe }) => isSafe) ? "safe" : "unsafe";
      return { fix: { ...fix, safety, pointer, before, after } };
    }
    if (this.#isOutOfTime) return { noFix: { reason: "out-of-time" } };
    const noFix = this.#reasons.get(key) ?? { reason: "no-patch" };
    const reason = noFix.reason !== "conflict" && (await this.#tester.blame(this.#start.tool, finding));
    return { noFix: reason ? { reason } : noFix };
  }

  /** Returns whether anything changed. A patch can reveal other problems, which the next round handles. */
  async #round(tiers: readonly Tier[]): Promise<boolean> {
    const start = this.current;
    // Unused definitions go first, so that nothing is fixed and then removed. A cause goes before its effects.
    const rank = (cause: CauseId): number => (CAUSES[cause].isWaste ? 2 : CAUSES[cause].explains ? 1 : 0);
    const worstFirst = this.#wanted(start).toSorted(compareHarm);
    const causes = [...new Set(worstFirst.map(({ cause }) => cause))].sort((a, b) => rank(b) - rank(a));
    for (const tier of tiers) {
      for (const cause of causes) await this.#fixCause(cause, singlePatches(cause), tier);
      if (this.current !== start) return true;
      for (const cause of causes) {
        const firsts = singlePatches(cause).filter(({ id }) => this.#proposing.has(cause + id));
        await this.#fixCause(cause, pairedPatches(firsts), tier);
      }
      if (this.current !== start) return true;
    }
    return false;
  }

  /** The selected findings, and those of their kind that the report leaves out. Each has its kind's worst severity. */
  readonly #wanted = memoize((version: Assessment): Finding[] => {
    const selected = this.#select(version.reported).toSorted(compareHarm).reverse();
    const severities = new Map(selected.map((each) => [kindOf(each) + each.cause, each.severity]));
    const [keys, reported] = [new Set(selected.map(findingKey)), reportedKeys(version)];
    return version.all.flatMap((finding) => {
      const isWanted = keys.has(findingKey(finding)) || !reported.has(findingKey(finding));
      const severity = isWanted && severities.get(kindOf(finding) + finding.cause);
      return severity ? [{ ...finding, severity }] : [];
    });
  });

  async #fixCause(cause: CauseId, patches: Candidate[], tier: Tier): Promise<void> {
    for (const patch of patches) {
      if (!patch.effects.some((effect) => fitsTier(effect, tier))) continue;
      const relevant = this.#wanted(this.current).filter(
        (finding) => finding.cause === cause && (tier !== "error-to-warning" || finding.severity === "error"),
      );
      for (const [context, here] of targetsOf(this.current.tool, patch, relevant)) {
        const { edits, obstacles } = proposeEdits(patch, context, here);
        for (const [finding, detail] of obstacles) this.#noteReason(finding, { reason: "obstacle", detail });
        const possible = edits.filter((edit) => !this.#overgrows(edit));
        if (possible.length > 0) this.#proposing.add(cause + patch.id);
        const allowed = possible.filter(({ effect }) => fitsTier(effect, tier));
        if (await this.#applySome(patch, context, allowed, tier)) break;
      }
    }
  }

  /** A warning is not worth enlarging a schema that a client already cuts, so such an edit is not even tried. */
  #overgrows({ isCopy, findings }: Edit): boolean {
    if (!isCopy || findings.some(({ severity }) => severity === "error")) return false;
    const { client } = this.current.reported.find(({ cause }) => cause === "large-schema") ?? {};
    if (client) for (const finding of findings) this.#noteReason(finding, { reason: "too-large", client });
    return Boolean(client);
  }

  async #applySome(patch: Candidate, context: PatchContext, edits: Edit[], tier: Tier): Promise<boolean> {
    for (let waiting = edits; waiting.length > 0; ) {
      const batch = new Set(innermost(waiting));
      if (await this.#applyBatch(patch, context, [...batch], tier)) return true;
      waiting = waiting.filter((edit) => !batch.has(edit));
    }
    return false;
  }

  /** Drops the edits that fail and tries the rest again, until all remaining edits succeed. */
  async #applyBatch(patch: Candidate, context: PatchContext, batch: Edit[], tier: Tier): Promise<boolean> {
    // Even on request, a fix adds no error, and the tool must stay valid in the file's format.
    const isAllowed = ({ severity, client }: Finding): boolean =>
      tier === "error-to-warning" && severity === "warning" && client !== context.writtenFor;
    for (let edits = batch; edits.length > 0; ) {
      const { after, results } = await this.#tester.try(this.current, context, edits, isAllowed);
      const fixOf = (result: EditResult): AppliedFix => describeFix(patch.id, context, result);
      const helpful = results.filter(({ fixed }) => fixed.length > 0);
      const successful = helpful.filter(({ regression }) => !regression || isAllowed(regression));
      if (successful.length === edits.length) {
        // Two patches that undo each other would otherwise never stop.
        if (after === this.#start || this.#steps.some((step) => step.after === after)) return false;
        const fixes = new Map(results.map(fixOf).map((fix) => [fix.target + fix.pointer, fix]));
        const isSafe = [...fixes.values()].every(({ safety }) => safety === "safe");
        this.#steps.push({ fixes, isSafe, after });
        this.current = after;
        return true;
      }
      for (const result of helpful.filter(({ regression }) => regression)) {
        const { cause: _, ...tried } = fixOf(result);
        for (const finding of result.fixed) this.#noteReason(finding, { reason: "conflict", tried });
      }
      // If the edits only fail together, as over a size limit, half of them may work.
      const retryable = helpful.filter(({ isShared }) => isShared).slice(0, Math.floor(edits.length / 2));
      edits = (successful.length > 0 ? successful : retryable).map(({ edit }) => edit);
    }
    return false;
  }

  #noteReason(finding: Finding, noFix: NoFix): void {
    const key = findingKey(finding);
    const known = this.#reasons.get(key);
    if (!known || (known.reason !== "conflict" && noFix.reason === "conflict")) this.#reasons.set(key, noFix);
  }
}
