import { generatorOf } from "../catalog/generator.ts";
import type { Tool } from "../catalog/types.ts";
import { causeFinder } from "../causes/effects.ts";
import { CAUSES, type CauseId } from "../causes/index.ts";
import type { Advice, VerifiedFix } from "../findings/advice.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { isWithin, valueAt } from "../json/pointer.ts";
import { type Json, jsonEqual } from "../json/value.ts";
import { groupBy } from "../lists.ts";
import { nearestProperty } from "../schema/steps.ts";
import type { Assessment } from "./assessment.ts";
import type { AppliedFix } from "./compare.ts";
import { FixRun, type Selector } from "./fix-run.ts";
import { combinedKey, withIdiom } from "./idioms/index.ts";
import { PatchTester, type TesterOptions } from "./patch-tester.ts";

export interface FixOptions extends TesterOptions {
  /** Fixes only this cause, including its notes. */
  cause?: CauseId;
  /** Also applies the unsafe fixes. */
  unsafe?: boolean;
}

export interface FixedTool {
  tool: Tool;
  applied: AppliedFix[];
  /** The selected findings that remain, each with its unsafe `fix` or its `noFix`. */
  left: Finding[];
}

const inlines = (fix: VerifiedFix | undefined): boolean => fix?.id.includes("inline-ref") ?? false;

/** Applies every safe fix, and the unsafe ones on request. A second run changes nothing. */
export async function fixTool(
  tool: Tool,
  { cause, unsafe = false, ...options }: FixOptions = {},
): Promise<FixedTool> {
  const tester = new PatchTester(tool, options);
  const select: Selector = (findings) => {
    const own = findings.filter(({ client }) => client !== tester.formatClient);
    if (!cause) return own.filter((each) => each.severity !== "info" || CAUSES[each.cause].isWaste);
    const causeOf = causeFinder(findings);
    return own.filter((each) => each.cause === cause || causeOf(each) === cause);
  };
  const run = await new FixRun(tester, await tester.assess(tool), select).finish(unsafe);
  const { current } = run;
  const left = select(current.reported);
  const advice = await adviceFor(tester, current, left);
  return {
    tool: current.tool,
    applied: run.applied(),
    left: left.map((each) => ({ ...each, ...advice.get(each) })),
  };
}

/** Adds its verified fix, or the reason for none, to each error and warning. `findings` are all those of the tool. */
export async function withAdvice(
  tool: Tool,
  findings: Finding[],
  options: AnalyzeOptions,
): Promise<Finding[]> {
  const tester = new PatchTester(tool, options);
  const problems = findings.filter(({ severity }) => severity !== "info");
  const start = await tester.start(tool, problems);
  const advice = await adviceFor(tester, start, problems);
  const fixTogether = (within: string, unsafe = true): Promise<FixRun> =>
    new FixRun(tester, start, (all) => all.filter(({ pointer }) => isWithin(pointer, within))).finish(unsafe);
  // Inlining shows a definition to more clients, so it can conflict with the fix of another cause, or need it first.
  const promised = problems.filter((finding) => advice.get(finding)?.fix);
  const inlined = promised.filter((finding) => inlines(advice.get(finding)?.fix));
  const blocked = problems.filter((finding) => {
    const noFix = advice.get(finding)?.noFix;
    return noFix?.reason === "conflict" && inlines(noFix.tried);
  });
  if (inlined.length + blocked.length > 0 && inlined.length < promised.length) {
    const together = await fixTogether("");
    for (const finding of [...promised, ...blocked]) {
      const { fix, noFix } = await together.adviceFor(finding);
      if (noFix?.reason === "conflict" && promised.includes(finding)) advice.set(finding, { noFix });
      if (fix && blocked.includes(finding)) advice.set(finding, { fix: { ...fix, needsOthers: true } });
    }
  }
  const advised = findings.map((each) => (advice.has(each) ? { ...each, ...advice.get(each) } : each));
  const generator = tool.likelyGenerator ?? generatorOf(tool);
  // With a converter, the author writes the JSON Schema.
  if (!generator || getConverter(options.converter).id !== "none") return advised;
  // A property has one declaration, so its code makes all of its fixes. For a safe fix, only the safe ones.
  const combined = new Map<string, Json | undefined>();
  const fixes = advised.flatMap(({ fix }) => (fix?.target === "input" ? fix : []));
  for (const [key, [{ pointer, safety, after }]] of groupBy(fixes, combinedKey)) {
    const [property, unsafe] = [nearestProperty(pointer), safety === "unsafe"];
    const here = fixes.filter(
      (fix) => nearestProperty(fix.pointer) === property && (unsafe || fix.safety === "safe"),
    );
    if (property && here.some((fix) => !jsonEqual(fix.after, after)))
      combined.set(key, valueAt((await fixTogether(property, unsafe)).current.tool.inputSchema, property));
  }
  return advised.map((each) =>
    each.severity === "info" ? each : withIdiom(each, generator, tool.inputSchema, combined),
  );
}

/** Runs `fix --cause ID --unsafe-fixes` for each cause and keeps only the advice, so that the two cannot disagree. */
async function adviceFor(
  tester: PatchTester,
  start: Assessment,
  findings: Finding[],
): Promise<Map<Finding, Advice>> {
  const advice = new Map<Finding, Advice>();
  for (const [cause, group] of groupBy(findings, causeFinder(start.reported))) {
    const hasNotes = group.some(({ severity }) => severity === "info");
    const run = new FixRun(tester, start, (reported) => {
      const causeOf = causeFinder(reported);
      return reported.filter((each) => (hasNotes || each.severity !== "info") && causeOf(each) === cause);
    });
    await run.finish(true);
    for (const finding of group) advice.set(finding, await run.adviceFor(finding));
  }
  return advice;
}
