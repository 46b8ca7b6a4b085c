import { memoize } from "../cache/memoize.ts";
import { pick } from "../json/value.ts";
import { certaintyOf, type Rule, severityOf } from "../rules/rule.ts";
import type { Firing, RuleInfo, StageInfo } from "./types.ts";

/** A rule as plain JSON with its defaults filled in, so that it can be sent to another thread. */
export const infoOf = memoize((rule: Rule): RuleInfo => {
  const { title, summary = `${title}.`, evidence = [] } = rule;
  const own = pick(rule, ["id", "cause", "harm", "title", "advice", "fixNote", "versions", "isPast"]);
  return { ...own, severity: severityOf(rule), certainty: certaintyOf(rule), summary, evidence };
});

/** What a hook may say besides its message. By default the harm and the cause are those of the rule. */
export type Details = Partial<Omit<Firing, "rule" | "stage" | "clause" | "message">>;

export function createFiring(stage: StageInfo, rule: Rule, clause: string, details: Details = {}): Firing {
  const message = `${stage.label} ${clause}.`;
  const firing = { rule: infoOf(rule), stage: stage.id, harm: rule.harm, pointer: "", clause, message };
  // A literal that starts with a spread is many times slower, and a check makes thousands of firings.
  Object.assign(firing, details);
  firing.harm ??= rule.harm;
  firing.pointer ??= "";
  return firing;
}
