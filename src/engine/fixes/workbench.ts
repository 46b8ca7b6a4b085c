import type { Tool } from "../catalog/types.ts";
import { type ClientId, DEFAULT_CLIENTS } from "../clients/ids.ts";
import { isSameFinding } from "../findings/identity.ts";
import type { Finding } from "../findings/types.ts";
import { type Assessment, type AssessOptions, assess, faultKey, glance } from "./assessment.ts";
import type { Candidate } from "./candidates.ts";
import { applyEdits, type Edit } from "./edits.ts";
import { type PatchContext, patchContextOf } from "./patch.ts";
import { fixTarget, withFix } from "./target.ts";
import { judge, type Verdict } from "./trial.ts";
import type { AppliedFix, Fix, FixOptions } from "./types.ts";

export class OutOfTime extends Error {}

/** A tool with some edits made. `verdicts` are in the order of the edits. */
export interface Trial {
  after: Assessment;
  verdicts: Verdict[];
}

/** Tries patches on the versions of one tool, within its time limit. */
export class Workbench {
  /** The route that the file's own format calls for, if it is not among those chosen. It may only object. */
  readonly guard: ClientId | undefined;
  readonly #options: AssessOptions;
  readonly #deadline: number;
  readonly #assessed = new Map<string, Assessment>();
  readonly #glanced = new Map<string, Assessment>();
  readonly #surroundings = new WeakMap<object, PatchContext>();
  #longestTrial = 0;

  constructor({ writtenFor }: Tool, { timeLimit = Infinity, cause: _, ...options }: FixOptions) {
    const own = writtenFor ? [writtenFor] : [];
    this.guard = own.find((client) => options.clients && !options.clients.includes(client));
    this.#options = { ...options, clients: [...new Set([...(options.clients ?? DEFAULT_CLIENTS), ...own])] };
    this.#deadline = performance.now() + timeLimit;
  }

  /** The same version gives the same object. Throws OutOfTime where the work might not end in time. */
  async assess(tool: Tool): Promise<Assessment> {
    const glanced = await this.#glance(tool);
    return this.#once(this.#assessed, tool, () => assess(glanced, this.#options));
  }

  #glance(tool: Tool): Promise<Assessment> {
    return this.#once(this.#glanced, tool, () => glance(tool, this.#options));
  }

  async #once(
    known: Map<string, Assessment>,
    tool: Tool,
    make: () => Promise<Assessment>,
  ): Promise<Assessment> {
    const key = JSON.stringify(tool);
    let assessment = known.get(key);
    if (assessment) return assessment;
    const start = performance.now();
    if (this.#assessed.size > 0 && start + this.#longestTrial > this.#deadline) throw new OutOfTime();
    assessment = await make();
    this.#longestTrial = Math.max(this.#longestTrial, performance.now() - start);
    known.set(key, assessment);
    return assessment;
  }

  /** The parts of the tool that a patch may change for these findings, each with those that it concerns. */
  *targets(tool: Tool, patch: Candidate, findings: Finding[]): Generator<[PatchContext, Finding[]]> {
    for (const target of patch.isForMembers ? (["tool"] as const) : (["input", "output"] as const)) {
      // A finding about the whole tool may have its cause in the output schema.
      const concerned = findings.filter(
        ({ schema, pointer }) =>
          target === "tool" || schema === target || (target === "output" && pointer === ""),
      );
      const root = concerned.length > 0 ? fixTarget(tool, target) : undefined;
      if (!root) continue;
      const known = this.#surroundings.get(root);
      const around =
        known?.target === target ? known : patchContextOf(root, { target, writtenFor: tool.writtenFor });
      this.#surroundings.set(root, around);
      yield [around, concerned];
    }
  }

  async try(before: Assessment, { root, target }: PatchContext, edits: Edit[]): Promise<Trial> {
    const patched = withFix(before.tool, { target, schema: applyEdits(root, edits) });
    // Most patches that fail do so at a glance.
    const [first, second] = [await this.#glance(before.tool), await this.#glance(patched)];
    const verdicts = judge(edits, target, first, second);
    const fired = new Set(first.all.map(faultKey));
    const fails = ({ mended, harm }: Verdict, index: number): boolean =>
      mended.length > 0
        ? harm !== undefined && this.forbids(before.tool, harm)
        : (edits[index] as Edit).findings.every((finding) => fired.has(faultKey(finding)));
    if (verdicts.every(fails)) return { after: second, verdicts };
    const after = await this.assess(patched);
    return { after, verdicts: judge(edits, target, before, after) };
  }

  /** Whether a harm rules a patch out, even for one who asks for it. A patch must be valid in the file's format. */
  forbids({ writtenFor }: Tool, { severity, client }: Finding): boolean {
    return severity === "error" || (severity === "warning" && client === writtenFor);
  }

  /** True when a client would take the source as written, and trips only over what the converter makes of it. */
  async arisesInConversion(tool: Tool, finding: Finding): Promise<boolean> {
    const { converter = "none" } = this.#options;
    if (finding.step === "conversion") return true;
    if (!finding.client || (typeof converter === "string" ? converter : converter.id) === "none")
      return false;
    const source = await glance(tool, { ...this.#options, converter: "none" });
    return !source.all.some((other) => isSameFinding(other, finding));
  }
}

export function describeFix(
  patch: Candidate,
  target: Fix["target"],
  edit: Edit,
  { harm, mended }: Verdict,
): AppliedFix {
  const { title, pointer, effect, explanation } = edit;
  const { cause } = mended[0] as Finding;
  return {
    id: patch.id,
    cause,
    title,
    pointer,
    effect,
    explanation,
    caution: harm && harm.severity !== "info" ? harm.message : null,
    target,
  };
}
