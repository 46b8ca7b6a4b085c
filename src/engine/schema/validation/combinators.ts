import { formatPath } from "../../json/pointer.ts";
import { type Json, jsonTypeOf } from "../../json/value.ts";
import { code } from "../../text.ts";
import { schemaList, typesOf } from "../normal-form.ts";
import { allowsType, withoutImplied } from "../types.ts";
import { isSchema, type Schema } from "../walk.ts";
import type { Evaluation, KeywordCheck } from "./evaluation.ts";
import { wordWrongType } from "./scalars.ts";

function union(keyword: "anyOf" | "oneOf"): KeywordCheck {
  return (node, value, result, evaluator) => {
    const branches = schemaList(node, keyword);
    if (!branches) return;
    const isExclusive = keyword === "oneOf" && !evaluator.oneOfAsAnyOf;
    const failures: Evaluation[] = [];
    let matches = 0;
    let doubt: Evaluation["doubt"];
    for (const branch of branches) {
      const evaluation = evaluator.evaluate(branch, value, result);
      result.includeEvaluated(evaluation);
      if (evaluation.passes) matches++;
      else if (evaluation.fails) failures.push(evaluation);
      else doubt ??= evaluation.doubt;
      if (matches > 0 && !isExclusive && !result.evaluated) return;
    }
    if (isExclusive && matches > 1) result.reject(() => "matches more than one branch of its `oneOf`");
    else if (matches === 0 && !doubt) result.reject(() => wordMismatch(keyword, branches, value, failures));
    // A branch with a fault is not taken to overlap with one that the value is known to match.
    else if (matches === 0) result.doubt ??= doubt;
  };
}

/** Where the value's type leaves no branch, or only one, there is something more useful to say than that none matched. */
function wordMismatch(keyword: string, branches: Schema[], value: Json, failures: Evaluation[]): string {
  const type = jsonTypeOf(value);
  const types = branches.map(typesOf);
  const [only, ...others] = failures.filter((_, i) => allowsType(types[i] ?? [type], type));
  const expected = withoutImplied([...new Set(types.flatMap((each) => each ?? []))]);
  if (!only && expected.length > 0) return wordWrongType(expected, type);
  const mismatch = `matches no branch of its \`${keyword}\``;
  const issue = others.length === 0 ? only?.issues[0] : undefined;
  if (!issue) return mismatch;
  return issue.path.length === 0
    ? issue.word()
    : `${mismatch}: its ${code(formatPath(issue.path))} ${issue.word()}`;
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
    else if (!evaluation.fails) result.doubt ??= evaluation.doubt;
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
    else if (!consequence("then").passes || !consequence("else").passes) result.doubt ??= condition.doubt;
  },
};
