/** Runs the old tool's calls on the new tool, to find breaks caused by a converter or by combined arguments. */
import type { Difference } from "../../diff/types.ts";
import { type Path, valueIn } from "../../json/pointer.ts";
import { type JsonObject, omit } from "../../json/value.ts";
import type { CallResult } from "../../pipeline/types.ts";
import { arg, NUMBER, releases } from "../../rules/examples.ts";
import { defineRule } from "../../rules/rule.ts";
import { callsAtRisk } from "../../samples/probes.ts";
import { describeIssue } from "../../schema/issue.ts";
import { ToolUnderTest, witnessed } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import {
  type ConfirmedSymptom,
  exampleCallShrinker,
  needsUndeclaredKey,
  rejectedPaths,
  type Symptom,
} from "../witness.ts";
import { describeValue, subject } from "../wording.ts";
import type { ChangeLog } from "./change-log.ts";
import { pathsOverlap } from "./narrowings.ts";
import { violatesOwnFormat } from "./strings.ts";

export const callBroken = defineRule({
  id: "review/call-broken",
  cause: "breaking-change",
  harm: "call-broken",
  title: "A call that worked no longer does",
  advice: "Keep accepting the old form, or announce the change to the tool's callers.",
  examples: releases(arg(NUMBER), arg({ ...NUMBER, maximum: 10 }), arg({ type: ["number", "string"] })),
});

/** Logs the calls that worked before and fail now. Returns the paths of the arguments that broke. */
export async function reviewCalls(
  log: ChangeLog,
  before: ToolUnderTest,
  after: ToolUnderTest,
  published: Difference[],
): Promise<Path[]> {
  if (!before.prepared.hosted || !after.prepared.hosted) return [];
  const oldCallsOnNew = new ToolUnderTest(after.prepared, before.tool);
  const isReported = (path: Path): boolean =>
    log.brokenPaths.some((reported) => pathsOverlap(reported, path)) ||
    log.newPaths.some((added) => added.length <= path.length && pathsOverlap(added, path));
  const symptomsOf = async (now: CallResult): Promise<Symptom[]> => {
    const isFormatOnly = (path: Path): boolean => {
      const value = valueIn(now.intended, path);
      return violatesOwnFormat(before.positions.along(path), after.positions.along(path), value);
    };
    const paths = brokenPathsOf(now).filter((path) => !isReported(path) && !isFormatOnly(path));
    if (paths.length === 0) return [];
    const known = brokenPathsOf(await before.run(now.intended)).map((path) => JSON.stringify(path));
    return paths
      .filter((path) => !known.includes(JSON.stringify(path)))
      .map((path) => ({ rule: callBroken.id, path }));
  };
  const shrinker = exampleCallShrinker(oldCallsOnNew, "spec", async (now) =>
    brokenPathsOf(await before.run(now.intended)).length === 0 ? symptomsOf(now) : [],
  );
  const { inputSchema } = after.prepared.hosted.published;
  const calls = [...before.probes, ...callsAtRisk(before.positions, inputSchema, published)];
  for (const call of calls) {
    for (const symptom of await symptomsOf(await oldCallsOnNew.run(call))) await shrinker.add(call, symptom);
  }
  const brokenPaths: Path[] = [];
  for (const confirmed of shrinker.confirmed) {
    const needsUnlistedKey = needsUndeclaredKey(confirmed);
    if (!needsUnlistedKey) brokenPaths.push(confirmed.symptom.path);
    const [name, predicate] = needsUnlistedKey ? describeClosing(confirmed) : describeBreak(confirmed);
    log.report(callBroken, name, predicate, {
      pointer: confirmed.position.pointer,
      step: confirmed.result.intendedValid === false ? "source" : "conversion",
      ...witnessed(confirmed.result),
      ...(needsUnlistedKey && { severity: "warning" }),
    });
  }
  return brokenPaths;
}

/** Keeps the tool's other changes out of a change's example call, by adding the arguments that are now required. */
export async function withOwnCall(
  finding: Finding,
  before: ToolUnderTest,
  after: ToolUnderTest,
): Promise<Finding> {
  const { witness, schema, pointer, rule } = finding;
  if (!witness || schema !== "input" || !after.prepared.hosted) return finding;
  const { path } = before.positions.near(pointer);
  const breaksElsewhere = async (call: JsonObject): Promise<boolean> =>
    brokenPathsOf(await after.run(call)).some(
      (broken) => broken.length < path.length || !pathsOverlap(broken, path),
    );
  if (!(await breaksElsewhere(witness))) return finding;
  const required = omit(after.smallestCall, String(path[0]));
  const call = { ...required, ...witness };
  const isBreak = rule === callBroken.id;
  const showsIt = brokenPathsOf(await after.run(call)).length > 0 === isBreak;
  if (showsIt && !(await breaksElsewhere(call)) && (await before.run(call)).outcome === "delivered")
    return { ...finding, witness: call, isCompleted: true };
  // No call works on both sides, so none can show a change that rejects nothing.
  return isBreak ? finding : { ...finding, witness: null };
}

/** The paths at which a call is altered or rejected, by the server or by the source schema. */
function brokenPathsOf({ rejection, changes, receivedValid, receivedIssues }: CallResult): Path[] {
  if (rejection) return rejectedPaths(rejection.issues);
  const changed = changes.filter(({ kind }) => kind !== "defaulted");
  return [...changed, ...(receivedValid === false ? receivedIssues : [])].map(({ path }) => path);
}

type Clause = [subject: string, predicate: string];

function describeClosing({ position, result }: ConfirmedSymptom): Clause {
  return [subject(position.path), `now ${result.rejection ? "rejects" : "loses"} keys that it does not list`];
}

function describeBreak({ symptom: { path }, result }: ConfirmedSymptom): Clause {
  const [issue] = result.intendedValid === false ? result.intendedIssues : [];
  if (issue) return ["", `a call that worked before is now rejected: ${describeIssue(issue)}`];
  const given = valueIn(result.intended, path);
  if (given === undefined)
    return [subject(path), "could be left out before, and a call without it is now rejected"];
  const change = `was delivered before, and is now ${result.rejection ? "rejected" : "altered"}`;
  return path.length > 0
    ? [subject(path), `with ${describeValue(given)} ${change}`]
    : ["", `this call ${change}`];
}
