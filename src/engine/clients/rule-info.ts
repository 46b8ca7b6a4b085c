import { certaintyOf, type Rule, severityOf } from "../rules/rule.ts";
import type { RuleInfo } from "./types.ts";

const infos = new WeakMap<Rule, RuleInfo>();

/** A rule as plain JSON with its defaults filled in, so that it can be sent to another thread. */
export function infoOf(rule: Rule): RuleInfo {
  const known = infos.get(rule);
  if (known) return known;
  const { id, cause, harm, title, summary = `${title}.`, advice, evidence = [], outdated } = rule;
  const [severity, certainty] = [severityOf(rule), certaintyOf(rule)];
  const info = { id, cause, harm, severity, title, summary, advice, evidence, certainty, outdated };
  infos.set(rule, info);
  return info;
}
