import { isWithin } from "../../json/pointer.ts";
import type { CallResult } from "../../pipeline/types.ts";
import { args, STRING } from "../../rules/examples.ts";
import { defineRule } from "../../rules/rule.ts";
import { MAX_POSITIONS, PositionIndex } from "../../samples/position-index.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { MAX_VALUE_SIZE } from "../../samples/scalars.ts";
import { skippedBranchOf } from "../../samples/variant.ts";
import { originOf } from "../../schema/normal-form.ts";
import { code, lowerFirst } from "../../text.ts";
import { analysisStopped } from "../stopped.ts";
import type { ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { subject } from "../wording.ts";
import { KEYWORD_RULES, RANGES, unsatisfiable } from "./keywords.ts";
import { oneOfOverlap } from "./one-of.ts";
import { REFERENCE_RULES } from "./references.ts";
import type { PartProblem, Source, SourceProblem, SourceRule } from "./rule.ts";

const noSample: SourceRule = {
  id: "analysis/no-sample",
  cause: "unchecked",
  harm: "not-checked",
  title: "No value could be built to try",
  advice: "Lower a huge minimum size, or add `examples` that show a valid value.",
  examples: args({ ...STRING, minLength: 10_000 }, { ...STRING, minLength: 10 }),
  subschema({ schema, position, variant }, { isOutput }) {
    if (isOutput) return undefined;
    const keyword = (["minLength", "minItems", "minProperties"] as const).find((low) => {
      const least = schema[low];
      return typeof least === "number" && least > MAX_VALUE_SIZE && least <= variant.limit(RANGES[low]);
    });
    return (
      keyword && {
        message: `${subject(position.path)} has a \`${keyword}\` of ${schema[keyword]}, so no call with it was tried`,
      }
    );
  },
};

/** Reports a tool for which no call could be built, so that it does not look healthy. */
function noSampleFindings(tested: ToolUnderTest): Finding[] {
  const { positions, documented } = tested;
  const isStuck = (position: ValuePosition): boolean => position.smallest() === undefined;
  if (documented.length > 0 || !isStuck(positions.root)) return [];
  const stuck = positions.all.find((position) => position.path.length === 1 && isStuck(position));
  const message = `No value could be built for ${subject(stuck?.path ?? [])}, so no call to this tool was tried.`;
  return [tested.finding(noSample, { pointer: stuck?.pointer ?? "", message })];
}

/** The parts of a schema that a size limit kept the analysis from reading. */
function skippedParts({ positions: { all } }: Source): SourceProblem[] {
  const skipped = new Map<string, string>();
  for (const { merged, pointer } of all) {
    const isUnread = merged.parts.some(({ schema }) => originOf(schema).unread);
    if (isUnread)
      skipped.set(pointer, "This subschema is too deep or too complex to read, so it was not checked.");
    const branch = skippedBranchOf(merged);
    if (!branch) continue;
    const message = `The unions here have too many combinations, so the branches from ${code(branch.pointer)} on were not checked.`;
    skipped.set(pointer, message);
  }
  const last = all[MAX_POSITIONS - 1];
  if (last) {
    const message = `The schema has ${MAX_POSITIONS} locations or more, so the most deeply nested ones were not checked.`;
    skipped.set(last.pointer, message);
  }
  return [...skipped].map(([pointer, message]) => ({ pointer, message }));
}

const RULES: SourceRule[] = [
  { ...analysisStopped, schema: skippedParts },
  ...REFERENCE_RULES,
  oneOfOverlap,
  ...KEYWORD_RULES,
  unsatisfiable,
  noSample,
];
for (const rule of RULES) defineRule(rule);

type Found = SourceProblem & Required<Pick<SourceProblem, "rule">>;

/** Runs every rule's hooks in one walk of the schema. */
function problemsIn(source: Source, rules: SourceRule[]): Found[] {
  const found = rules.flatMap((rule) => rule.schema?.(source).map((problem) => ({ rule, ...problem })) ?? []);
  const runAt = (pointer: string, hook: (rule: SourceRule) => PartProblem | undefined): void => {
    for (const rule of rules) {
      const problem = hook(rule);
      if (problem) found.push({ rule, pointer, ...problem });
    }
  };
  const seen = new Set<string>();
  for (const position of source.positions.all) {
    const key = position.path.at(-1);
    if (typeof key === "string" && position.parent?.variant.keys.includes(key))
      runAt(position.pointer, (rule) => rule.property?.(position, source));
    for (const variant of position.variants) {
      for (const part of variant.parts) {
        if (part.inMetaSchema || seen.has(part.pointer)) continue;
        seen.add(part.pointer);
        const partAt = { ...part, position, variant };
        runAt(part.pointer, (rule) => rule.subschema?.(partAt, source));
      }
    }
  }
  return found;
}

/** The problems of a tool's own schemas. They hold for every converter and client. */
export async function sourceFindings(tested: ToolUnderTest): Promise<Finding[]> {
  const { tool, positions, documented, triesValues } = tested;
  const rules = triesValues ? RULES : RULES.filter(({ validates }) => !validates);
  const toFinding = ({ rule, pointer, message, severity }: Found, example?: CallResult): Finding =>
    tested.finding(rule, { pointer, message, ...(severity && { severity }) }, example);

  const findings: Finding[] = [];
  for (const problem of problemsIn({ tool, isOutput: false, positions, documented }, rules)) {
    const call = triesValues ? problem.call?.() : undefined;
    const result = call && (await tested.run(call));
    findings.push(toFinding(problem, result?.intendedValid === true ? undefined : result));
  }
  // Only an error may stand for a tool that has no valid call.
  const isExplained = findings.some(
    ({ harm, severity }) => severity === "error" && (harm === "call-broken" || harm === "not-checked"),
  );
  for (const stuck of triesValues && !isExplained ? noSampleFindings(tested) : []) {
    const reason = findings.find(
      ({ rule, pointer }) => rule === unsatisfiable.id && isWithin(pointer, stuck.pointer),
    );
    if (reason) reason.severity = "error";
    else findings.push(stuck);
  }
  if (!tool.outputSchema) return findings;

  const output = { tool, isOutput: true, positions: new PositionIndex(tool.outputSchema), documented: [] };
  for (const problem of problemsIn(output, rules)) {
    const message = `In \`outputSchema\`, ${lowerFirst(problem.message)}`;
    const harm = problem.rule.harm === "call-broken" ? "result-refused" : problem.rule.harm;
    findings.push({ ...toFinding({ ...problem, message }), schema: "output", harm });
  }
  return findings;
}
