import { TimeLimitError } from "../errors.ts";
import { identityOf, matchFindings } from "../findings/identity.ts";
import { type Review, type ReviewFinding, type ToolReview, unchangedTool } from "../findings/review/types.ts";
import { stoppedBy, stoppedReview } from "../findings/stopped.ts";
import type { Finding, LocatedFinding } from "../findings/types.ts";
import { isUnchecked } from "../findings/unchecked.ts";
import { groupBy, isAmong, uniqueBy } from "../lists.ts";
import { type CatalogTask, checkList } from "./check.ts";
import { checkRecorded } from "./check-recorded.ts";
import { readingFindings } from "./check-tool.ts";
import {
  type ClientSelection,
  type ReviewSide,
  type Runner,
  sweep,
  type TaskPayload,
  type Watch,
} from "./runner.ts";

interface ReviewRequest<C extends TaskPayload> extends ClientSelection {
  /** The two sides: two releases with the same converter, or one catalog with two converters. */
  before: CatalogTask<C>;
  after: CatalogTask<C>;
  /** Set when `after` is what a server really listed for the source `before`. */
  isCaptured?: boolean;
  /** The names of the tools to review. Absent means all tools. */
  only?: readonly string[];
}

interface Pair<C extends TaskPayload> {
  name: string;
  before: ReviewSide<C> | null;
  after: ReviewSide<C> | null;
}

const isProblem = (finding: Finding): boolean => !isUnchecked(finding);

/** What a change broke and fixed, in each tool and in the catalog as a whole, and what is new in its log. */
export async function review<C extends TaskPayload>(
  runner: Runner<C>,
  request: ReviewRequest<C>,
  watch: Watch<ToolReview> = {},
): Promise<Review> {
  const { clients, only } = request;
  /** The errors and warnings that are new in `after`. No value is validated, so a slow `pattern` cannot hang this. */
  const newProblems = async (
    before: ReviewSide<C> | null,
    after: ReviewSide<C> | null,
  ): Promise<Finding[]> => {
    const read = (side: ReviewSide<C> | null): Promise<Finding[]> | Finding[] =>
      side ? readingFindings(runner, { ...side, clients }, watch.signal) : [];
    const [old = [], now = []] = await Promise.all([read(before), read(after)]).catch(() => []);
    return matchFindings(now, old).fresh.filter(({ severity }) => severity !== "info");
  };
  const reviewPair = async ({ name, before, after }: Pair<C>): Promise<ToolReview> =>
    isAmong(only, name)
      ? runner.run("reviewTool", { before, after, clients }, watch.signal).catch(async (error) => {
          const report = stoppedBy(name, error);
          if (error instanceof TimeLimitError) report.findings.push(...(await newProblems(before, after)));
          return stoppedReview(report);
        })
      : unchangedTool(name);
  const pairs = pairsOf(request);
  const tools = await sweep(runner, pairs, reviewPair, watch);

  const inLog = async (side: "before" | "after"): Promise<LocatedFinding[]> => {
    const calls = groupBy(request[side].catalog.exchanges ?? [], ({ tool }) => tool);
    const read = async ({ name, [side]: task }: Pair<C>, toolIndex: number): Promise<LocatedFinding[]> => {
      if (!task || request.isCaptured || !isAmong(only, name)) return [];
      const found = await checkRecorded(runner, { ...task, clients }, calls.get(name) ?? [], watch.signal);
      return found.filter(({ severity }) => severity !== "info").map((each) => ({ ...each, toolIndex }));
    };
    return (await sweep(runner, pairs, read, { signal: watch.signal })).flat();
  };
  const logged = await inLog("after");
  const loggedBefore = request.after.catalog.exchanges ? await inLog("before") : [];
  const log = matchFindings(logged, loggedBefore.filter(isProblem));

  const ofCatalog = async (side: CatalogTask<C>): Promise<LocatedFinding[]> => {
    const { findings } = await checkList(runner, { ...side, clients }, watch.signal);
    // Skip notes: a note about the whole catalog points at its first match, which a harmless change can move.
    return findings.filter(
      ({ tool, severity }) => severity !== "info" && (tool === "" || isAmong(only, tool)),
    );
  };
  const [old, now] = [await ofCatalog(request.before), await ofCatalog(request.after)];
  const { fresh, gone } = matchFindings(now.filter(isProblem), old.filter(isProblem));
  // Tools that are missing from either list were not reviewed, even if they were missing before too.
  const missing = uniqueBy([...now, ...old.map(ofEarlierCatalog)].filter(isUnchecked), identityOf);
  const current = request.after.catalog.tools.length;
  const ofTools = (list: "broke" | "fixed"): ReviewFinding[] =>
    tools.flatMap((tool, index) =>
      tool[list].map(({ finding, ...outcomes }) => ({
        ...finding,
        ...(index < current && { toolIndex: index }),
        row: { ...outcomes, index },
      })),
    );
  const broke = ofTools("broke");
  return {
    tools,
    findings: [...missing, ...fresh.map(markBreaking), ...broke, ...matchFindings(log.fresh, broke).fresh],
    fixed: [...gone, ...ofTools("fixed")],
    harmless: tools.flatMap(({ harmless }) => harmless),
    earlierLog: { remaining: logged.filter((each) => !log.fresh.includes(each)), gone: log.gone },
  };
}

function ofEarlierCatalog({ position: _, ...finding }: LocatedFinding): LocatedFinding {
  return { ...finding, message: `In the earlier catalog: ${finding.message}` };
}

/** Marks an error of the whole list (such as a repeated name) as breaking, since it makes tools unusable. */
function markBreaking(finding: LocatedFinding): LocatedFinding {
  return finding.severity === "error" ? { ...finding, breaksCallers: true } : finding;
}

/** Pairs tools by name, in order if a name repeats. The current tools keep their indices, and removed ones follow. */
function pairsOf<C extends TaskPayload>(request: ReviewRequest<C>): Pair<C>[] {
  const { before: earlier, after: current, isCaptured } = request;
  const sides = earlier.catalog.tools.map((tool): ReviewSide<C> => ({ tool, setup: earlier.setup }));
  const unpaired = groupBy(sides, ({ tool }) => tool.name);
  const kept = current.catalog.tools.map((tool): Pair<C> => {
    const before = unpaired.get(tool.name)?.shift() ?? null;
    const after = before && isCaptured ? { ...before, captured: tool } : { tool, setup: current.setup };
    return { name: tool.name, before, after };
  });
  const removed = [...unpaired.values()].flat();
  return [...kept, ...removed.map((before) => ({ name: before.tool.name, before, after: null }))];
}
