import { memoize } from "../cache/memoize.ts";
import { certaintyOf, type Rule, severityOf } from "../rules/rule.ts";
import type { RuleInfo } from "./types.ts";

/** A rule as plain JSON with its defaults filled in, so that it can be sent to another thread. */
export const infoOf = memoize((rule: Rule): RuleInfo => {
  const { id, cause, harm, title, summary = `${title}.`, advice, evidence = [], versions, isPast } = rule;
  const [severity, certainty] = [severityOf(rule), certaintyOf(rule)];
  return {
    id,
    cause,
    harm,
    severity,
    title,
    summary,
    advice,
    fixNote: rule.fixNote,
    evidence,
    certainty,
    versions,
    isPast,
  };
});
