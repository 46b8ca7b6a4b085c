import { schemaList } from "../normal-form.ts";
import { isSchema } from "../walk.ts";
import type { Assessment, KeywordCheck } from "./assessment.ts";

function union(keyword: "anyOf" | "oneOf"): KeywordCheck {
  return (node, value, result, assessor) => {
    const branches = schemaList(node, keyword);
    if (!branches) return;
    const isExclusive = keyword === "oneOf" && !assessor.oneOfAsAnyOf;
    let matches = 0;
    let doubt: Assessment["doubt"];
    for (const branch of branches) {
      const assessment = assessor.assess(branch, value, result);
      result.includeEvaluated(assessment);
      if (assessment.passes) matches++;
      else if (!assessment.fails) doubt ??= assessment.doubt;
      if (matches > 0 && !isExclusive && !result.evaluated) return;
    }
    if (isExclusive && matches > 1) result.refuse(() => "matches more than one branch of its `oneOf`");
    else if (matches === 0 && !doubt) result.refuse(() => `matches no branch of its \`${keyword}\``);
    // A branch with a fault is not taken to overlap with one that the value is known to match.
    else if (matches === 0) result.doubt ??= doubt;
  };
}

export const COMBINATOR_CHECKS: Record<string, KeywordCheck> = {
  allOf(node, value, result, assessor) {
    for (const schema of schemaList(node, "allOf") ?? [])
      result.include(assessor.assess(schema, value, result));
  },
  anyOf: union("anyOf"),
  oneOf: union("oneOf"),
  not({ not }, value, result, assessor) {
    if (!isSchema(not)) return;
    const assessment = assessor.assess(not, value);
    if (assessment.passes) result.refuse(() => "matches a schema that `not` forbids");
    else if (!assessment.fails) result.doubt ??= assessment.doubt;
  },
  if(node, value, result, assessor) {
    if (!isSchema(node.if)) return;
    const condition = assessor.assess(node.if, value, result);
    result.includeEvaluated(condition);
    const consequence = (keyword: "then" | "else"): Assessment => {
      const schema = node[keyword];
      return assessor.assess(isSchema(schema) ? schema : true, value, result);
    };
    if (condition.passes) result.include(consequence("then"));
    else if (condition.fails) result.include(consequence("else"));
    else if (!consequence("then").passes || !consequence("else").passes) result.doubt ??= condition.doubt;
  },
};
