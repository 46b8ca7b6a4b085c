import { InvalidArgumentError } from "commander";
import type { Finding, Severity } from "../../engine/findings/types.ts";

export interface RuleSetting {
  /** A rule's id, or a family such as `cursor/*`. */
  id: string;
  level: Severity | "off";
}

export function addRuleSetting(value: string, earlier: RuleSetting[] = []): RuleSetting[] {
  const [, id, level] = /^([\w.-]+\/(?:[\w.-]+|\*))=(off|info|warning|error)$/.exec(value) ?? [];
  if (!id)
    throw new InvalidArgumentError(
      "Write it as ID=off, with a rule's full id such as source/untyped-property.",
    );
  return [...earlier, { id, level: level as RuleSetting["level"] }];
}

export function covers({ id }: RuleSetting, rule: string): boolean {
  return id.endsWith("*") ? rule.startsWith(id.slice(0, -1)) : rule === id;
}

/** The last setting that covers a rule counts. */
export function applyRuleSettings<T extends Finding>(findings: T[], settings: readonly RuleSetting[]): T[] {
  return findings.flatMap((finding) => {
    const level = settings.findLast((setting) => covers(setting, finding.rule))?.level;
    if (level === undefined) return [finding];
    return level === "off" ? [] : [{ ...finding, severity: level }];
  });
}
