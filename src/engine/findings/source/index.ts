import type { CallResult } from "../../pipeline/types.ts";
import { defineRule } from "../../rules/rule.ts";
import { PositionIndex } from "../../samples/position-index.ts";
import { lowerFirst } from "../../text.ts";
import { analysisStopped } from "../stopped.ts";
import type { ToolUnderTest } from "../tool-under-test.ts";
import type { Finding } from "../types.ts";
import { KEYWORD_RULES, unsatisfiable } from "./keywords.ts";
import { oneOfOverlap } from "./one-of.ts";
import { REFERENCE_RULES } from "./references.ts";
import type { PartProblem, Source, SourceProblem, SourceRule } from "./rule.ts";
import { noSample, noSampleFindings, skippedParts } from "./unchecked.ts";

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
  // Skip this if another finding already explains why no call could be built.
  if (triesValues && !findings.some(({ harm }) => harm === "call-broken" || harm === "not-checked"))
    findings.push(...noSampleFindings(tested));
  if (!tool.outputSchema) return findings;

  const output = { tool, isOutput: true, positions: new PositionIndex(tool.outputSchema), documented: [] };
  for (const problem of problemsIn(output, rules)) {
    const message = `In \`outputSchema\`, ${lowerFirst(problem.message)}`;
    const harm = problem.rule.harm === "call-broken" ? "result-refused" : problem.rule.harm;
    findings.push({ ...toFinding({ ...problem, message }), schema: "output", harm });
  }
  return findings;
}
