import type { Tool } from "../../catalog/types.ts";
import { TOOL_LOSSES } from "../../causes/types.ts";
import { diffSchemas } from "../../diff/index.ts";
import type { Converter } from "../../hosts/converters/types.ts";
import { isUnlisted } from "../../hosts/observed/types.ts";
import { type Json, jsonEqual, toJson } from "../../json/value.ts";
import { prepareTool } from "../../pipeline/prepare.ts";
import type { Outcome, PipelineOptions } from "../../pipeline/types.ts";
import { releases, toolsNamed } from "../../rules/examples.ts";
import { defineRule } from "../../rules/rule.ts";
import { PositionIndex } from "../../samples/position-index.ts";
import { acceptsNothing } from "../../schema/merge/merger.ts";
import { reportOn, tooDeepReport } from "../analyze-tool.ts";
import { identityOf, isSameFinding, kindOf, matchFindings } from "../identity.ts";
import { compareFindings } from "../order.ts";
import { stoppedReview, unlistedReport } from "../stopped.ts";
import { ToolUnderTest } from "../tool-under-test.ts";
import type { AnalyzeOptions, Finding } from "../types.ts";
import { isUnchecked } from "../unchecked.ts";
import { reviewArguments } from "./arguments.ts";
import { callBroken, reviewCalls, withOwnCall } from "./calls.ts";
import { ChangeLog } from "./change-log.ts";
import { reviewMembers } from "./members.ts";
import { pathsOverlap, reportUndecided } from "./narrowings.ts";
import { reviewResults } from "./results.ts";
import { type ReviewItem, type ToolReview, unchangedTool } from "./types.ts";

/** One side of a review: a tool, with the converter and options that publish it. */
export interface Side extends PipelineOptions {
  tool: Tool;
  converter: Converter;
}

type Clients = AnalyzeOptions["clients"];

/** What a change fixed and broke in one tool: two converters, two releases, or a source and its captured list. */
export async function reviewTool(
  beforeSide: Side | null,
  afterSide: Side | null,
  { clients }: { clients?: Clients } = {},
): Promise<ToolReview> {
  if (afterSide && [beforeSide?.tool, afterSide.tool].some(isUnlisted))
    return stoppedReview(unlistedReport(afterSide.tool.name));
  if (beforeSide && afterSide && isSameSide(beforeSide, afterSide)) return unchangedTool(afterSide.tool.name);
  const stopped = [afterSide, beforeSide].map((side) => side && tooDeepReport(side.tool)).find(Boolean);
  if (stopped && afterSide) return stoppedReview(stopped);
  const before = beforeSide && (await prepare(beforeSide));
  const after = afterSide && (await prepare(afterSide));
  if (before && after) return reviewChange(before, after, clients);
  if (after) return reviewAddition(after, clients);
  if (before) return reviewRemoval(before);
  throw new Error("A review needs a tool on at least one side.");
}

function isSameSide(...sides: [Side, Side]): boolean {
  const [before, after] = sides.map((side) =>
    toJson({ ...side, tool: asListed(side.tool), converter: side.converter.id }),
  );
  return jsonEqual(before, after);
}

/** The tool without what its file's format and the other tools imply, which is no change to the tool. */
function asListed({ writtenFor: _, likelyGenerator: __, ...tool }: Tool): Json {
  return toJson(tool);
}

async function prepare({ tool, converter, ...options }: Side): Promise<ToolUnderTest> {
  return new ToolUnderTest(await prepareTool(tool, converter, options));
}

const toolRemoved = defineRule({
  id: "review/tool-removed",
  cause: "tool-removed",
  harm: "tool-lost",
  title: "A tool is gone",
  advice: "Keep the old name for a while, or announce the change to the tool's callers.",
  examples: releases(toolsNamed("search"), toolsNamed("find"), toolsNamed("search", "find")),
});

async function reviewRemoval(before: ToolUnderTest): Promise<ToolReview> {
  const { name } = before.tool;
  const log = new ChangeLog(name);
  const clause = "the tool is no longer listed, so every call to it fails";
  log.report(toolRemoved, "", clause, { witness: before.smallestCall });
  return { ...unchangedTool(name), status: "removed", broke: await replay(log.findings, before, null) };
}

async function reviewAddition(after: ToolUnderTest, clients: Clients): Promise<ToolReview> {
  const log = new ChangeLog(after.tool.name);
  log.minor("the tool is new");
  const { added } = compareProblems([], await problemsOf(after, clients));
  // Nobody calls it yet, but it can make a client lose the other tools.
  const problems = added.map((each) => markBreaking(each, losesTool(each) && each.harm !== "tool-lost"));
  const broke = await replay(problems, null, after);
  return { ...unchangedTool(after.tool.name), status: "added", broke, harmless: log.harmless };
}

async function reviewChange(
  before: ToolUnderTest,
  after: ToolUnderTest,
  clients: Clients,
): Promise<ToolReview> {
  const [from, to] = [before, after].map(({ prepared }) => prepared.hosted?.published.inputSchema);
  const differences = from && to ? diffSchemas(from, to) : [];
  const log = new ChangeLog(after.tool.name);
  const isSameInput = jsonEqual(before.tool.inputSchema, after.tool.inputSchema);
  const undecided = isSameInput ? [] : await reviewArguments(log, before.positions, after.positions);
  const brokenPaths = await reviewCalls(log, before, after, differences);
  for (const change of undecided) {
    if (!brokenPaths.some((path) => pathsOverlap(path, change.path))) reportUndecided(log, "input", change);
  }
  await reviewResults(log, before.tool.outputSchema, after.tool.outputSchema);
  reviewMembers(log, before.tool, after.tool);

  const [old, current] = [await problemsOf(before, clients), await problemsOf(after, clients)];
  const { added, gone } = compareProblems(old, current);
  const breaksCallers = (item: ReviewItem): boolean =>
    losesTool(item.finding)
      ? item.before !== "blocked"
      : isAtOldArgument(item.finding, before, after) && breaksOldCalls(item, log.findings);
  const problems = (await replay(added, before, after))
    .filter((item) => !onlyChangedRule(item, old))
    .map((item) => ({ ...item, finding: markBreaking(item.finding, breaksCallers(item)) }));
  // A new problem that breaks every client's calls at a location says more than "the call is rejected".
  const isExplained = ({ rule, pointer, witness }: Finding): boolean =>
    rule === callBroken.id &&
    witness !== null &&
    problems.some(({ finding }) => finding.breaksCallers && !finding.client && finding.pointer === pointer);
  const unexplained = log.findings.filter((finding) => !isExplained(finding));
  const isolated: Finding[] = [];
  for (const finding of unexplained) isolated.push(await withOwnCall(finding, before, after));
  const changes = await replay(isolated, before, after);
  // A tool that no longer converts shows none of its old problems, but they are not fixed.
  const fixed = (await replay(to ? gone : [], before, after)).filter(
    (item) => !isStillRejected(item) && !onlyChangedRule(item, current),
  );

  const broke = [...changes, ...problems].sort((a, b) => compareFindings(a.finding, b.finding));
  const isSameSource = jsonEqual(asListed(before.tool), asListed(after.tool));
  if (!isSameSource && broke.length + log.harmless.length === 0) log.patch("the tool is written differently");
  const status = isSameSource && fixed.length + broke.length + differences.length === 0 ? "same" : "changed";
  return { tool: after.tool.name, status, fixed, broke, harmless: log.harmless };
}

function markBreaking(finding: Finding, breaksCallers: boolean): Finding {
  return breaksCallers ? { ...finding, breaksCallers } : finding;
}

/** A problem at a new argument does not affect those who call the tool as before. */
function isAtOldArgument({ schema, pointer }: Finding, before: ToolUnderTest, after: ToolUnderTest): boolean {
  if (schema === "output") return false;
  const { path } = after.positions.near(pointer);
  const old = before.positions.along(path);
  return old.path.length === path.length && !acceptsNothing(old.merged);
}

/** True if a call that worked no longer arrives, or no longer passes the source schema. */
function breaksOldCalls({ finding, before, after }: ReviewItem, changes: Finding[]): boolean {
  if (finding.severity !== "error" || isUnchecked(finding)) return false;
  const isOfSource = finding.step === "source" && finding.cause !== "invalid-example";
  const isAtBreak =
    !finding.client && changes.some((each) => each.breaksCallers && each.pointer === finding.pointer);
  return isOfSource || isAtBreak || (before === "delivered" && after !== "delivered");
}

/** A call that was altered before and is now rejected has not been fixed. */
function isStillRejected({ finding, before, after }: ReviewItem): boolean {
  if (before === "blocked") return false;
  return finding.severity === "error" && finding.step !== "source" && after === "rejected";
}

/** True if the other side has the same problem and outcome, only under another severity or conversion rule. */
function onlyChangedRule({ finding, before, after }: ReviewItem, otherSide: Finding[]): boolean {
  const isEquivalent = (other: Finding): boolean =>
    isSameFinding(other, finding) ||
    (other.pointer === finding.pointer &&
      other.severity !== "info" &&
      [other, finding].every(({ step }) => step === "conversion"));
  return before !== null && before === after && otherSide.some(isEquivalent);
}

/** Runs each finding's example call on both sides. The result is sorted worst first. */
async function replay(
  findings: Finding[],
  ...sides: [ToolUnderTest | null, ToolUnderTest | null]
): Promise<ReviewItem[]> {
  const outcomeOf = async (tested: ToolUnderTest | null, finding: Finding): Promise<Outcome | null> =>
    tested && finding.witness && finding.schema === "input"
      ? (await tested.run(finding.witness, finding.client ?? "spec")).outcome
      : null;
  const items: ReviewItem[] = [];
  for (const finding of findings.toSorted(compareFindings)) {
    const [before, after] = [await outcomeOf(sides[0], finding), await outcomeOf(sides[1], finding)];
    items.push({ finding: { ...finding, outcome: finding.outcome ?? after }, before, after });
  }
  return items;
}

/** A finding, with the path in a call or a result that its pointer stands for. */
type Problem = Finding & { path: string };

async function problemsOf(tested: ToolUnderTest, clients: Clients): Promise<Problem[]> {
  const { findings } = await reportOn(tested, clients);
  const positions = { input: tested.positions, output: new PositionIndex(tested.tool.outputSchema ?? {}) };
  return findings.map((finding) => ({
    ...finding,
    path: JSON.stringify(positions[finding.schema].near(finding.pointer).path),
  }));
}

/** The errors and warnings that are new or gone. One that only moved, such as into `$defs`, is neither. */
function compareProblems(old: Problem[], current: Problem[]): { added: Finding[]; gone: Finding[] } {
  const pathKey = (problem: Problem): string => kindOf(problem) + problem.path;
  const byPointer = matchFindings(current, old);
  const { fresh, gone } = matchFindings(byPointer.fresh, byPointer.gone, pathKey);
  const remaining = new Set(current.flatMap((problem) => [identityOf(problem), pathKey(problem)]));
  // A client that loses the tool shows none of the tool's other problems.
  const lostBy = new Set(current.filter(losesTool).map(({ client }) => client));
  const isHidden = (problem: Problem): boolean =>
    !losesTool(problem) && problem.client !== null && lostBy.has(problem.client);
  const isGone = (problem: Problem): boolean =>
    !remaining.has(identityOf(problem)) && !remaining.has(pathKey(problem)) && !isHidden(problem);
  return { added: withoutNotes(fresh), gone: withoutNotes(gone.filter(isGone)) };
}

function withoutNotes(problems: Problem[]): Finding[] {
  return problems.filter(({ severity }) => severity !== "info").map(({ path: _, ...finding }) => finding);
}

/** True if a client does not get the tool at all. */
function losesTool({ severity, harm }: Finding): boolean {
  return severity === "error" && TOOL_LOSSES.includes(harm);
}
