import { schemaList } from "../normal-form.ts";
import { isSchema } from "../walk.ts";
import type { Evaluation, KeywordCheck } from "./evaluation.ts";

function union(keyword: "anyOf" | "oneOf"): KeywordCheck {
  return (node, value, result, evaluator) => {
    const branches = schemaList(node, keyword);
    if (!branches) return;
    const isExclusive = keyword === "oneOf" && !evaluator.oneOfAsAnyOf;
    let matches = 0;
    let doubt: Evaluation["doubt"];
    for (const branch of branches) {
      const evaluation = evaluator.evaluate(branch, value, result);
      result.includeEvaluated(evaluation);
      if (evaluation.passes) matches++;
      else if (!evaluation.fails) doubt ??= evaluation.doubt;
      if (matches > 0 && !isExclusive && !result.evaluated) return;
    }
    if (isExclusive && matches > 1) result.refuse(() => "matches more than one branch of its `oneOf`");
    else if (matches === 0 && !doubt) result.refuse(() => `matches no branch of its \`${keyword}\``);
    // A branch with a fault is not taken to overlap with one that the value is known to match.
    else if (matches === 0) result.doubt ??= doubt;
  };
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
    if (evaluation.passes) result.refuse(() => "matches a schema that `not` forbids");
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
