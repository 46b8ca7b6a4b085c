import type { Tool } from "../../catalog/types.ts";
import { diffSchemas } from "../../diff/index.ts";
import type { Difference } from "../../diff/types.ts";
import type { Converter } from "../../hosts/converters/types.ts";
import { jsonEqual, toJson } from "../../json/value.ts";
import { prepareTool } from "../../pipeline/prepare.ts";
import type { CallResult, Outcome, PipelineOptions } from "../../pipeline/types.ts";
import { pointerOf, valueIn } from "../../samples/places.ts";
import { describeIssue } from "../../schema/issue.ts";
import { code, sentence } from "../../text.ts";
import { reportOn, tooDeepReport } from "../analyze-tool.ts";
import { callsAtRisk } from "../conversion/suspects.ts";
import { matchFindings } from "../identity.ts";
import { Inquiry, witnessed } from "../inquiry.ts";
import { compareFindings } from "../order.ts";
import { ownFinding } from "../rules.ts";
import { stoppedReview } from "../stopped.ts";
import type { AnalyzeOptions, Finding } from "../types.ts";
import { hingesOnStrayKey, type Proof, Prover, type Symptom } from "../witness.ts";
import { describeValue, subject } from "../wording.ts";
import type { ReviewItem, ToolReview } from "./types.ts";

export interface Side extends PipelineOptions {
  tool: Tool;
  converter: Converter;
}

/** What a change fixed and broke in one tool: two converters, two releases, or a source and its captured list. */
export async function reviewTool(
  beforeSide: Side | null,
  afterSide: Side | null,
  { clients }: Pick<AnalyzeOptions, "clients"> = {},
): Promise<ToolReview> {
  const stopped = [afterSide, beforeSide].map((side) => side && tooDeepReport(side.tool)).find(Boolean);
  if (stopped && afterSide) return stoppedReview(stopped);
  const open = async (side: Side | null): Promise<Inquiry | null> =>
    side && new Inquiry(await prepareTool(side.tool, side.converter, optionsOf(side)));
  const [before, after] = [await open(beforeSide), await open(afterSide)];
  const faultsOf = async (inquiry: Inquiry): Promise<Finding[]> =>
    (await reportOn(inquiry, clients)).findings.filter(({ severity }) => severity !== "info");
  const toItems = async (findings: Finding[]): Promise<ReviewItem[]> => {
    const items: ReviewItem[] = [];
    for (const finding of findings.toSorted(compareFindings)) {
      items.push({ finding, before: await replay(before, finding), after: await replay(after, finding) });
    }
    return items;
  };

  if (!before || !after) {
    const only = before ?? after;
    if (!only) throw new Error("A review needs a tool on at least one side.");
    const broke = await toItems(before ? [removal(before)] : await faultsOf(only));
    return {
      tool: only.tool.name,
      status: before ? "removed" : "added",
      fixed: [],
      broke,
      harmless: [],
      differences: [],
    };
  }

  const [old, current] = [await faultsOf(before), await faultsOf(after)];
  const [from, to] = [before, after].map(({ prepared }) => prepared.hosted?.published.inputSchema);
  const differences = from && to ? diffSchemas(from, to) : [];
  const appeared = missingFrom(old, current);
  const broken = (await brokenCalls(before, after, differences)).filter(
    ({ pointer }) =>
      !appeared.some(
        (finding) => finding.severity === "error" && !finding.client && finding.pointer === pointer,
      ),
  );
  // A tool that no longer converts has lost its other faults, but not by being fixed.
  const gone = await toItems(to ? missingFrom(current, old) : []);
  const fixed = gone.filter((item) => !isStillRefused(item) && !onlyChangedRule(item, current));
  const broke = (await toItems([...broken, ...appeared])).filter((item) => !onlyChangedRule(item, old));
  const isSame =
    fixed.length + broke.length + differences.length === 0 &&
    jsonEqual(toJson(before.tool), toJson(after.tool));
  return {
    tool: after.tool.name,
    status: isSame ? "same" : "changed",
    fixed,
    broke,
    harmless: [],
    differences,
  };
}

function optionsOf({ tool: _tool, converter: _converter, ...options }: Side): PipelineOptions {
  return options;
}

function missingFrom(known: Finding[], findings: Finding[]): Finding[] {
  return matchFindings(findings, known).fresh;
}

/** A call that was changed on its way and is now refused has not been fixed. */
function isStillRefused({ finding, after }: ReviewItem): boolean {
  return finding.severity === "error" && finding.step !== "source" && after === "rejected";
}

/** The witness fares the same on both sides, and the other side has its own fault of the conversion there. */
function onlyChangedRule({ finding, before, after }: ReviewItem, otherSide: Finding[]): boolean {
  const isAlike = ({ step, pointer }: Finding): boolean =>
    step === "conversion" && pointer === finding.pointer;
  return finding.step === "conversion" && before !== null && before === after && otherSide.some(isAlike);
}

async function replay(inquiry: Inquiry | null, { witness, client }: Finding): Promise<Outcome | null> {
  return inquiry && witness ? (await inquiry.run(witness, client ?? "spec")).outcome : null;
}

function removal({ tool, smallestCall }: Inquiry): Finding {
  const message = `${code(tool.name)} is no longer listed, so every call to it fails.`;
  return ownFinding("review/tool-removed", { tool: tool.name, message, witness: smallestCall });
}

/** Tries the old tool's calls on the new one, which catches a stricter source as well as a stricter converter. */
async function brokenCalls(before: Inquiry, after: Inquiry, published: Difference[]): Promise<Finding[]> {
  if (!before.prepared.hosted || !after.prepared.hosted) return [];
  const crossed = new Inquiry(after.prepared, before.tool);
  const symptomsOf = async (now: CallResult): Promise<Symptom[]> => {
    const paths = harmedPaths(now);
    if (paths.length === 0) return [];
    const known = harmedPaths(await before.run(now.intended)).map((path) => JSON.stringify(path));
    return paths
      .filter((path) => !known.includes(JSON.stringify(path)))
      .map((path) => ({ rule: "review/call-broken", path }));
  };
  const prover = new Prover(crossed, "spec", async (now) =>
    harmedPaths(await before.run(now.intended)).length === 0 ? symptomsOf(now) : [],
  );
  const [oldSource, newSource] = [before.tool.inputSchema, after.tool.inputSchema];
  const calls = [
    ...before.probes,
    ...callsAtRisk(before.atlas, newSource, diffSchemas(oldSource, newSource)),
    ...callsAtRisk(before.atlas, after.prepared.hosted.published.inputSchema, published),
  ];
  for (const call of calls) {
    for (const symptom of await symptomsOf(await crossed.run(call))) await prover.prove(call, symptom);
  }
  return prover.proofs.map((proof) =>
    ownFinding("review/call-broken", {
      tool: after.tool.name,
      pointer: pointerOf(proof.place),
      step: proof.result.intendedValid === false ? "source" : "conversion",
      message: sentence(wordBreak(proof)),
      ...witnessed(proof.result),
      ...(hingesOnStrayKey(proof) && { severity: "warning" }),
    }),
  );
}

/** Where a call is refused, by the server or by the source's check after it, or loses what it said. */
function harmedPaths({ refusal, changes, receivedValid, receivedIssues }: CallResult): Symptom["path"][] {
  if (refusal) return refusal.issues.length > 0 ? refusal.issues.map(({ path }) => path) : [[]];
  const changed = changes.filter(({ kind }) => kind !== "defaulted");
  return [...changed, ...(receivedValid === false ? receivedIssues : [])].map(({ path }) => path);
}

function wordBreak({ symptom: { path }, result }: Proof<Symptom>): string {
  const [issue] = result.intendedValid === false ? result.intendedIssues : [];
  if (issue) return `a call that worked before is now refused: ${describeIssue(issue)}`;
  const given = valueIn(result.intended, path);
  if (given === undefined) return `a call that leaves out ${subject(path)} worked before, and is now refused`;
  const what = path.length > 0 ? `${describeValue(given)} for ${subject(path)}` : "this call";
  return `${what} was delivered before, and is now ${result.refusal ? "refused" : "changed on its way"}`;
}
