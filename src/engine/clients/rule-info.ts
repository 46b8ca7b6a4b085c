import type { RuleInfo } from "./types.ts";

const infos = new WeakMap<RuleInfo, RuleInfo>();

/** A rule without its hooks, so that it can cross to a worker. */
export function infoOf(rule: RuleInfo): RuleInfo {
  const { id, cause, title, summary, advice, evidence, certainty, standing } = rule;
  const info = infos.get(rule) ?? { id, cause, title, summary, advice, evidence, certainty, standing };
  infos.set(rule, info);
  return info;
}
