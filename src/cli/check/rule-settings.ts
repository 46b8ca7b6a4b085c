import { InvalidArgumentError } from "commander";
import { LEVELS, type RuleSetting } from "../../engine/report/rule-levels.ts";

export const FAIL_LEVELS = ["error", "warning", "info", "never"] as const;
export type FailLevel = (typeof FAIL_LEVELS)[number];

/** A rule's id, or a family such as `cursor/*`. */
export const RULE_PATTERN = String.raw`[\w.-]+/(?:[\w.-]+|\*)`;

export function addRuleSetting(value: string, earlier: RuleSetting[] = []): RuleSetting[] {
  const [, id, level] = new RegExp(`^(${RULE_PATTERN})=(${LEVELS.join("|")})$`).exec(value) ?? [];
  if (!id)
    throw new InvalidArgumentError(
      "Write it as ID=off, with a rule's full id such as source/untyped-property.",
    );
  return [...earlier, { id, level: level as RuleSetting["level"] }];
}
