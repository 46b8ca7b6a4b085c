import { memoize } from "../cache/memoize.ts";
import type { Tool } from "../catalog/types.ts";
import { type ClientId, DEFAULT_CLIENTS } from "../clients/ids.ts";
import { analyzePrepared, analyzeTool } from "../findings/analyze-tool.ts";
import { isSameFinding } from "../findings/identity.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import {
  type Assessment,
  type AssessOptions,
  findingKey,
  type QuickCheck,
  quickCheck,
  withReported,
} from "./assessment.ts";
import { compareEdits, type EditResult } from "./compare.ts";
import { applyEdits, type Edit } from "./edits.ts";
import type { PatchContext } from "./patch.ts";
import { withFix } from "./target.ts";

const textOf = memoize((tool: Tool) => JSON.stringify(tool));

export class OutOfTime extends Error {}

export interface TesterOptions extends AnalyzeOptions {
  /** In milliseconds. The work stops before then, and keeps what it has achieved. */
  timeLimit?: number;
}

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
  readonly #quick = new Map<string, QuickCheck>();
  readonly #known = new Map<Tool, Finding[]>();
  #longestTrial = 0;

  constructor({ writtenFor }: Tool, { timeLimit = Infinity, ...options }: TesterOptions) {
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
    const { clients, skipsNotes } = this.#options;
    return this.#cached(this.#assessed, tool, async () => {
      const found = this.#known.get(tool) ?? (await analyzePrepared(quick.prepared, clients)).findings;
      return withReported(quick, skipsNotes ? found.filter(({ severity }) => severity !== "info") : found);
    });
  }

  #quickCheck(tool: Tool): Promise<QuickCheck> {
    return this.#cached(this.#quick, tool, () => quickCheck(tool, this.#options));
  }

  async #cached<T>(known: Map<string, T>, tool: Tool, make: () => Promise<T>): Promise<T> {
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

  /** What causes a finding that the source does not have: the converter, or the SDK if `faithful` has it too. */
  async blame(tool: Tool, finding: Finding): Promise<"converter" | "sdk" | undefined> {
    if (finding.step === "conversion") return "converter";
    const { id } = getConverter(this.#options.converter);
    if (!finding.client || id === "none") return undefined;
    const isSame = (other: Finding): boolean => isSameFinding(other, finding);
    const source = await quickCheck(tool, { ...this.#options, converter: "none" });
    if (source.all.some(isSame)) return undefined;
    return id === "faithful" || (await this.#withFaithful(tool)).findings.some(isSame) ? "sdk" : "converter";
  }

  readonly #withFaithful = memoize((tool: Tool) => {
    const { skipsNotes: _, ...options } = this.#options;
    return analyzeTool(tool, { ...options, converter: "faithful" });
  });
}
