import type { Tool } from "../../catalog/types.ts";
import { diffSchemas } from "../../diff/index.ts";
import type { Converter } from "../../hosts/converters/types.ts";
import { type Json, jsonEqual, toJson } from "../../json/value.ts";
import { prepareTool } from "../../pipeline/prepare.ts";
import type { Outcome, PipelineOptions } from "../../pipeline/types.ts";
import { releases, toolsNamed } from "../../rules/examples.ts";
import { defineRule } from "../../rules/rule.ts";
import { acceptsNothing } from "../../schema/merge/merger.ts";
import { code } from "../../text.ts";
import { tooDeepReport } from "../analyze-tool.ts";
import { isSameFinding } from "../identity.ts";
import { compareFindings } from "../order.ts";
import { stoppedReview } from "../stopped.ts";
import { ToolUnderTest } from "../tool-under-test.ts";
import type { AnalyzeOptions, Finding } from "../types.ts";
import { reviewArguments } from "./arguments.ts";
import { callBroken, reviewCalls } from "./calls.ts";
import { ChangeLog } from "./changes.ts";
import { compareFaults, type Fault, faultsOf, isLoss } from "./faults.ts";
import { reviewMembers } from "./members.ts";
import { pathsOverlap, reportUndecided } from "./narrowings.ts";
import { reviewResults } from "./results.ts";
import { type ReviewItem, sameReview, type ToolReview } from "./types.ts";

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
  if (beforeSide && afterSide && isSameSide(beforeSide, afterSide)) return sameReview(afterSide.tool.name);
  const stopped = [afterSide, beforeSide].map((side) => side && tooDeepReport(side.tool)).find(Boolean);
  if (stopped && afterSide) return stoppedReview(stopped);
  const [before, after] = [beforeSide && (await open(beforeSide)), afterSide && (await open(afterSide))];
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

/** The format of its file is no part of a tool, or a file would differ from its own snapshot. */
function asListed({ writtenFor: _, ...tool }: Tool): Json {
  return toJson(tool);
}

async function open({ tool, converter, ...options }: Side): Promise<ToolUnderTest> {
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
  const clause = `${code(name)} is no longer listed, so every call to it fails`;
  log.breaks(toolRemoved, clause, { witness: before.smallestCall });
  return { ...sameReview(name), status: "removed", broke: await replayed(log.breaking, before, null) };
}

async function reviewAddition(after: ToolUnderTest, clients: Clients): Promise<ToolReview> {
  const log = new ChangeLog(after.tool.name);
  log.adds("the tool is new");
  const { fresh } = compareFaults([], await faultsOf(after, clients));
  // Nobody calls it yet, but it can take the other tools down with it.
  const faults = fresh.map((fault) => asFinding(fault, isLoss(fault) && fault.harm !== "tool-lost"));
  const broke = await replayed(faults, null, after);
  return { ...sameReview(after.tool.name), status: "added", broke, harmless: log.harmless };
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
  await reviewResults(log, before.tool, after.tool);
  reviewMembers(log, before.tool, after.tool);

  const [old, current] = [await faultsOf(before, clients), await faultsOf(after, clients)];
  const { fresh, gone } = compareFaults(old, current);
  // A new fault that holds for every client says why the call at its place breaks.
  const isExplained = ({ rule, pointer }: Finding): boolean =>
    rule === callBroken.id &&
    fresh.some((fault) => fault.severity === "error" && !fault.client && fault.pointer === pointer);
  const changes = await replayed(
    log.breaking.filter((finding) => !isExplained(finding)),
    before,
    after,
  );
  const breaksCallers = (item: ReviewItem): boolean =>
    isLoss(item.finding)
      ? item.before !== "blocked"
      : wasThere(item.finding, before, after) && hurtsCallers(item, log.breaking);
  const faults = (await replayed(fresh, before, after))
    .filter((item) => !onlyChangedRule(item, old))
    .map((item) => ({ ...item, finding: asFinding(item.finding, breaksCallers(item)) }));
  // A tool that no longer converts has lost its other faults, but not by being fixed.
  const fixed = (
    await replayed(to ? gone.map((fault) => asFinding(fault, false)) : [], before, after)
  ).filter((item) => !isStillRejected(item) && !onlyChangedRule(item, current));

  const broke = [...changes, ...faults].sort((a, b) => compareFindings(a.finding, b.finding));
  const isSameSource = jsonEqual(asListed(before.tool), asListed(after.tool));
  if (!isSameSource && broke.length + log.harmless.length === 0)
    log.touches("the tool is written differently");
  const status = isSameSource && fixed.length + broke.length + differences.length === 0 ? "same" : "changed";
  return { tool: after.tool.name, status, fixed, broke, harmless: log.harmless, differences };
}

function asFinding({ path: _, ...finding }: Finding & Partial<Fault>, breaksCallers: boolean): Finding {
  return { ...finding, ...(breaksCallers && { breaksCallers }) };
}

/** A fault of a new argument hurts nobody who calls the tool as before. */
function wasThere({ schema, pointer }: Finding, before: ToolUnderTest, after: ToolUnderTest): boolean {
  if (schema === "output") return false;
  const { path } = after.positions.near(pointer);
  const old = before.positions.along(path);
  return old.path.length === path.length && !acceptsNothing(old.merged);
}

/** A call that callers could make no longer arrives, or can no longer pass the source's own check. */
function hurtsCallers({ finding, before, after }: ReviewItem, breaking: Finding[]): boolean {
  if (finding.severity !== "error") return false;
  const isOfSource = finding.step === "source" && finding.cause !== "invalid-example";
  const standsForBreak = !finding.client && breaking.some(({ pointer }) => pointer === finding.pointer);
  return isOfSource || standsForBreak || (before === "delivered" && after !== "delivered");
}

/** A call that was changed on its way and is now rejected has not been fixed. */
function isStillRejected({ finding, before, after }: ReviewItem): boolean {
  if (before === "blocked") return false;
  return finding.severity === "error" && finding.step !== "source" && after === "rejected";
}

/** The example call has the same outcome on both sides, and the other side reports it with another severity or conversion rule. */
function onlyChangedRule({ finding, before, after }: ReviewItem, otherSide: Finding[]): boolean {
  const isEquivalent = (other: Finding): boolean =>
    isSameFinding(other, finding) ||
    (other.pointer === finding.pointer &&
      other.severity !== "info" &&
      [other, finding].every(({ step }) => step === "conversion"));
  return before !== null && before === after && otherSide.some(isEquivalent);
}

/** Each finding with what its witness comes to on both sides, worst first. */
async function replayed(
  findings: Finding[],
  ...sides: [ToolUnderTest | null, ToolUnderTest | null]
): Promise<ReviewItem[]> {
  const replay = async (tested: ToolUnderTest | null, finding: Finding): Promise<Outcome | null> =>
    tested && finding.witness && finding.schema === "input"
      ? (await tested.run(finding.witness, finding.client ?? "spec")).outcome
      : null;
  const items: ReviewItem[] = [];
  for (const finding of findings.toSorted(compareFindings)) {
    const [before, after] = [await replay(sides[0], finding), await replay(sides[1], finding)];
    items.push({ finding: { ...finding, outcome: finding.outcome ?? after }, before, after });
  }
  return items;
}
