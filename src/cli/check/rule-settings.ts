import { InvalidArgumentError } from "commander";
import type { Finding } from "../../engine/findings/types.ts";
import { isWithin } from "../../engine/json/pointer.ts";

export const LEVELS = ["off", "info", "warning", "error"] as const;
export const FAIL_LEVELS = ["error", "warning", "info", "never"] as const;
export type FailLevel = (typeof FAIL_LEVELS)[number];

/** A rule's id, or a family such as `cursor/*`. */
export const RULE_PATTERN = String.raw`[\w.-]+/(?:[\w.-]+|\*)`;

export interface RuleSetting {
  id: string;
  level: (typeof LEVELS)[number];
  /** These narrow it to one tool, and to one place with all below it. */
  tool?: string;
  pointer?: string;
}

export function addRuleSetting(value: string, earlier: RuleSetting[] = []): RuleSetting[] {
  const [, id, level] = new RegExp(`^(${RULE_PATTERN})=(${LEVELS.join("|")})$`).exec(value) ?? [];
  if (!id)
    throw new InvalidArgumentError(
      "Write it as ID=off, with a rule's full id such as source/untyped-property.",
    );
  return [...earlier, { id, level: level as RuleSetting["level"] }];
}

export function covers({ id }: RuleSetting, rule: string): boolean {
  return id.endsWith("*") ? rule.startsWith(id.slice(0, -1)) : rule === id;
}

function appliesTo(setting: RuleSetting, { rule, tool, pointer }: Finding): boolean {
  return covers(setting, rule) && (setting.tool ?? tool) === tool && isWithin(pointer, setting.pointer ?? "");
}

/** The last setting that applies to a finding counts. */
export function levelOf(
  finding: Finding,
  settings: readonly RuleSetting[],
): RuleSetting["level"] | undefined {
  return settings.findLast((setting) => appliesTo(setting, finding))?.level;
}

export function applyRuleSettings<T extends Finding>(findings: T[], settings: readonly RuleSetting[]): T[] {
  return findings.flatMap((finding) => {
    const level = levelOf(finding, settings);
    if (level === undefined) return [finding];
    return level === "off" ? [] : [{ ...finding, severity: level }];
  });
}
