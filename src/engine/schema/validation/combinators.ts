import { formatPath } from "../../json/pointer.ts";
import { type Json, jsonTypeOf } from "../../json/value.ts";
import { code } from "../../text.ts";
import { schemaList, typesOf } from "../normal-form.ts";
import { allowsType, withoutImplied } from "../types.ts";
import { isSchema, type Schema } from "../walk.ts";
import type { Evaluation, KeywordCheck } from "./evaluation.ts";
import { describeWrongType } from "./scalars.ts";

function union(keyword: "anyOf" | "oneOf"): KeywordCheck {
  return (node, value, result, evaluator) => {
    const branches = schemaList(node, keyword);
    if (!branches) return;
    const isExclusive = keyword === "oneOf" && !evaluator.oneOfAsAnyOf;
    const failures: Evaluation[] = [];
    let matches = 0;
    let unknown: Evaluation["unknown"];
    for (const branch of branches) {
      const evaluation = evaluator.evaluate(branch, value, result);
      result.includeEvaluated(evaluation);
      if (evaluation.passes) matches++;
      else if (evaluation.fails) failures.push(evaluation);
      else unknown ??= evaluation.unknown;
      if (matches > 0 && !isExclusive && !result.evaluated) return;
    }
    if (isExclusive && matches > 1) result.reject(() => "matches more than one branch of its `oneOf`");
    else if (matches === 0 && !unknown)
      result.reject(() => describeMismatch(keyword, branches, value, failures));
    // A branch with an unknown result does not count as a second match.
    else if (matches === 0) result.unknown ??= unknown;
  };
}

/** If the value's type fits no branch or only one, the message names that reason, and not just "no branch matches". */
function describeMismatch(keyword: string, branches: Schema[], value: Json, failures: Evaluation[]): string {
  const type = jsonTypeOf(value);
  const types = branches.map(typesOf);
  const [only, ...others] = failures.filter((_, i) => allowsType(types[i] ?? [type], type));
  const expected = withoutImplied([...new Set(types.flatMap((each) => each ?? []))]);
  if (!only && expected.length > 0) return describeWrongType(expected, type);
  const mismatch = `matches no branch of its \`${keyword}\``;
  const issue = others.length === 0 ? only?.issues[0] : undefined;
  if (!issue) return mismatch;
  return issue.path.length === 0
    ? issue.describe()
    : `${mismatch}: its ${code(formatPath(issue.path))} ${issue.describe()}`;
}

export const COMBINATOR_CHECKS: Record<string, KeywordCheck> = {
  allOf(node, value, result, evaluator) {
    for (const schema of schemaList(node, "allOf") ?? [])
      result.include(evaluator.evaluate(schema, value, result));
  },
  anyOf: union("anyOf"),
  oneOf: union("oneOf"),
  not({ not }, value, result, evaluator) {
    if (!isSchema(not)) return;
    const evaluation = evaluator.evaluate(not, value);
    if (evaluation.passes) result.reject(() => "matches a schema that `not` forbids");
    else if (!evaluation.fails) result.unknown ??= evaluation.unknown;
  },
  if(node, value, result, evaluator) {
    if (!isSchema(node.if)) return;
    const condition = evaluator.evaluate(node.if, value, result);
    result.includeEvaluated(condition);
    const consequence = (keyword: "then" | "else"): Evaluation => {
      const schema = node[keyword];
      return evaluator.evaluate(isSchema(schema) ? schema : true, value, result);
    };
    if (condition.passes) result.include(consequence("then"));
    else if (condition.fails) result.include(consequence("else"));
    else if (!consequence("then").passes || !consequence("else").passes) result.unknown ??= condition.unknown;
  },
};
