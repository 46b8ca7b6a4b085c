import { memoize } from "../cache/memoize.ts";
import type { Tool } from "../catalog/types.ts";
import { type ClientId, clientLabel, DEFAULT_CLIENTS, descriptorOf } from "../clients/ids.ts";
import { routeOf } from "../clients/load.ts";
import type { NoFix } from "../findings/advice.ts";
import { analyzeTool } from "../findings/analyze-tool.ts";
import { isSameFinding } from "../findings/identity.ts";
import type { Finding } from "../findings/types.ts";
import { valueAt } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";
import { type Assessment, type AssessOptions, findingKey, quickCheck, withReported } from "./assessment.ts";
import type { Candidate } from "./candidates.ts";
import { compareEdits, type EditResult } from "./compare.ts";
import { applyEdits, type Edit } from "./edits.ts";
import { type PatchContext, patchContextOf } from "./patch.ts";
import { fixTarget, withFix } from "./target.ts";
import type { AppliedFix, FixOptions } from "./types.ts";

const textOf = memoize((tool: Tool) => JSON.stringify(tool));

export class OutOfTime extends Error {}

/** A tool with some edits made. `results` are in the order of the edits. */
interface Trial {
  after: Assessment;
  results: EditResult[];
}

/** Tries patches on the versions of one tool, within its time limit. */
export class PatchTester {
  /** An unselected client that the file's format implies. It can block a patch, but its findings are not fixed. */
  readonly formatClient: ClientId | undefined;
  readonly #options: AssessOptions;
  readonly #deadline: number;
  readonly #assessed = new Map<string, Assessment>();
  readonly #quick = new Map<string, Assessment>();
  readonly #known = new Map<Tool, Finding[]>();
  readonly #contexts = new WeakMap<object, PatchContext>();
  #longestTrial = 0;

  constructor(
    { writtenFor }: Tool,
    { timeLimit = Infinity, cause: _, unsafe: _unsafe, ...options }: FixOptions,
  ) {
    const own = writtenFor ? [writtenFor] : [];
    this.formatClient = own.find((client) => options.clients && !options.clients.includes(client));
    this.#options = { ...options, clients: [...new Set([...(options.clients ?? DEFAULT_CLIENTS), ...own])] };
    this.#deadline = performance.now() + timeLimit;
  }

  /**
   * Takes a tool's errors and warnings from its check, and ignores notes from then on. The client rules run again only
   * when a patch is tried, or if the finding of a call may hide theirs.
   */
  async start(tool: Tool, problems: Finding[]): Promise<Assessment> {
    this.#options.skipsNotes = true;
    this.#known.set(tool, problems);
    return problems.some(({ outcome }) => outcome) ? this.assess(tool) : withReported({ tool }, problems);
  }

  /** Cached by content. Throws OutOfTime if the work might not finish before the deadline. */
  async assess(tool: Tool): Promise<Assessment> {
    const quick = await this.#quickCheck(tool);
    return this.#cached(this.#assessed, tool, async () => {
      const found = this.#known.get(tool) ?? (await analyzeTool(quick.tool, this.#options)).findings;
      return withReported(
        quick,
        found.filter(({ severity }) => severity !== "info" || !this.#options.skipsNotes),
      );
    });
  }

  #quickCheck(tool: Tool): Promise<Assessment> {
    return this.#cached(this.#quick, tool, () => quickCheck(tool, this.#options));
  }

  async #cached(
    known: Map<string, Assessment>,
    tool: Tool,
    make: () => Promise<Assessment>,
  ): Promise<Assessment> {
    const key = textOf(tool);
    let assessment = known.get(key);
    if (assessment) return assessment;
    const start = performance.now();
    if (this.#assessed.size > 0 && start + this.#longestTrial > this.#deadline) throw new OutOfTime();
    assessment = await make();
    this.#longestTrial = Math.max(this.#longestTrial, performance.now() - start);
    known.set(key, assessment);
    return assessment;
  }

  /** Each target that the patch may change (input schema, output schema or other members), with its findings. */
  *targets(tool: Tool, patch: Candidate, findings: Finding[]): Generator<[PatchContext, Finding[]]> {
    for (const target of patch.isForMembers ? (["tool"] as const) : (["input", "output"] as const)) {
      // A finding about the whole tool may have its cause in the output schema.
      const relevant = findings.filter(
        ({ schema, pointer }) =>
          target === "tool" || schema === target || (target === "output" && pointer === ""),
      );
      const root = relevant.length > 0 ? fixTarget(tool, target) : undefined;
      if (!root) continue;
      const known = this.#contexts.get(root);
      const context =
        known?.target === target ? known : patchContextOf(root, { target, writtenFor: tool.writtenFor });
      this.#contexts.set(root, context);
      yield [context, relevant];
    }
  }

  /** Makes the edits and checks the tool again. `isAllowed` says which side effects are acceptable. */
  async try(
    before: Assessment,
    { root, target }: PatchContext,
    edits: Edit[],
    isAllowed: (regression: Finding) => boolean,
  ): Promise<Trial> {
    const patched = withFix(before.tool, { target, schema: applyEdits(root, edits) });
    // Most failing patches already fail the quick check.
    const [first, second] = [await this.#quickCheck(before.tool), await this.#quickCheck(patched)];
    const results = compareEdits(edits, target, first, second);
    const fired = new Set(first.all.map(findingKey));
    const fails = ({ edit, fixed, regression }: EditResult): boolean =>
      fixed.length > 0
        ? regression !== undefined && !isAllowed(regression)
        : edit.findings.every((finding) => fired.has(findingKey(finding)));
    if (results.every(fails)) return { after: second, results };
    const after = await this.assess(patched);
    return { after, results: compareEdits(edits, target, await this.assess(before.tool), after) };
  }

  /** Whether a regression rules out a patch, even on request. The result must stay valid in the file's format. */
  forbids({ writtenFor }: Tool, { severity, client }: Finding): boolean {
    return severity === "error" || (severity === "warning" && client === writtenFor);
  }

  /** Why a finding has no fix. `noted` is what trying the patches showed. */
  async explainNoFix(tool: Tool, finding: Finding, noted: NoFix | undefined): Promise<NoFix> {
    if (noted?.reason !== "conflict" && (await this.#isCausedByConverter(tool, finding)))
      return { reason: "converter" };
    return noted ?? { reason: "no-patch" };
  }

  /** True if a client accepts the source, and the finding comes only from the converter's output. */
  async #isCausedByConverter(tool: Tool, finding: Finding): Promise<boolean> {
    const { converter = "none" } = this.#options;
    if (finding.step === "conversion") return true;
    if (!finding.client || (typeof converter === "string" ? converter : converter.id) === "none")
      return false;
    const source = await quickCheck(tool, { ...this.#options, converter: "none" });
    return !source.all.some((other) => isSameFinding(other, finding));
  }
}

/** A finding's message in the name of its client. The name of another of its stages would read as a second client. */
function inClientsName({ client, stage, clause, message }: Finding): string {
  const kind = client && routeOf(client).stages.find(({ id }) => id === stage)?.kind;
  if (!client || !clause || !["agent", "framework"].includes(descriptorOf(client).kind)) return message;
  if (kind === "provider") return `${clientLabel(client)}'s provider ${clause}.`;
  return kind === "sdk" ? `${clientLabel(client)} ${clause}.` : message;
}

export function describeFix(
  { id }: Candidate,
  { root, target }: PatchContext,
  { edit, regression, harmed, fixed }: EditResult,
): AppliedFix {
  const { title, pointer, effect, explanation, node: after } = edit;
  const { cause } = fixed[0] as Finding;
  const sideEffect = regression
    ? { client: regression.client, message: inClientsName(regression), harmed }
    : null;
  const safety = effect === "keeps" && !sideEffect ? "safe" : "unsafe";
  const before = valueAt(root, pointer) as Json;
  return { id, cause, safety, title, explanation, effect, sideEffect, target, pointer, before, after };
}
