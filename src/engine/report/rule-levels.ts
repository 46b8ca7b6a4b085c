import type { Finding } from "../findings/types.ts";
import { isWithin } from "../json/pointer.ts";

export const LEVELS = ["off", "info", "warning", "error"] as const;

export interface RuleSetting {
  /** A rule's id, or a family such as `cursor/*`. */
  id: string;
  level: (typeof LEVELS)[number];
  /** `tool` limits the setting to one tool, and `pointer` to one subschema and everything inside it. */
  tool?: string;
  pointer?: string;
}

/** True if a setting names this rule, by its id or by a prefix that ends in `*`. */
export function covers({ id }: RuleSetting, rule: string): boolean {
  return id.endsWith("*") ? rule.startsWith(id.slice(0, -1)) : rule === id;
}

/** Applies the last matching setting to each finding. `silenced` counts the errors and warnings turned off. */
export function applyRuleLevels<F extends Finding>(
  findings: readonly F[],
  settings: readonly RuleSetting[],
): { findings: F[]; silenced: number } {
  const kept: F[] = [];
  let silenced = 0;
  for (const finding of findings) {
    const { rule, tool, pointer, severity } = finding;
    const level = settings.findLast(
      (setting) =>
        covers(setting, rule) && (setting.tool ?? tool) === tool && isWithin(pointer, setting.pointer ?? ""),
    )?.level;
    if (level !== "off") kept.push(level ? { ...finding, severity: level } : finding);
    else if (severity !== "info") silenced++;
  }
  return { findings: kept, silenced };
}
