import type { KnownFinding } from "../findings/identity.ts";
import type { Finding } from "../findings/types.ts";
import { isUnchecked } from "../findings/unchecked.ts";
import { isWithin } from "../json/pointer.ts";
import { count } from "../text.ts";
import { applyBaseline, type Scope } from "./baseline.ts";

/** What a project has decided about its findings. */
export interface Policy {
  rules?: readonly RuleSetting[];
  baseline?: readonly KnownFinding[];
  /** Reports as if the baseline had been brought up to date. */
  updateBaseline?: boolean;
  /** In a review: the changes that break callers are meant, so they are warnings. */
  allowsMajor?: boolean;
}

export interface PolicyResult<F extends Finding> {
  /** What is reported: the findings at the levels that were set, without those that the baseline covers. */
  findings: F[];
  /** `findings`, plus those that the baseline covers. The verdict is based on these. */
  all: F[];
  /** How many errors and warnings are turned off. */
  silenced: number;
  /** Set when there is a baseline. `covered` is the number of findings that it hides. */
  baseline?: { covered: number; stale: KnownFinding[]; updated: KnownFinding[] };
}

export function applyPolicy<F extends Finding>(
  found: readonly F[],
  { rules = [], baseline, updateBaseline }: Policy,
  scope: Scope,
): PolicyResult<F> {
  const { findings: all, silenced } = applyRuleLevels(found, rules);
  if (!baseline) return { findings: all, all, silenced };
  const { updated, ...left } = applyBaseline(all, baseline, scope);
  const { fresh, stale } = updateBaseline ? { fresh: all.filter(isUnchecked), stale: [] } : left;
  return { findings: fresh, all, silenced, baseline: { covered: all.length - fresh.length, stale, updated } };
}

/** A sentence for each way in which the policy hides findings. */
export function describeHidden({ baseline, silenced }: Omit<PolicyResult<Finding>, "all">): string[] {
  return [
    ...(baseline?.covered ? [`The baseline covers ${count(baseline.covered, "finding")}.`] : []),
    ...(silenced ? [`Your settings silence ${count(silenced, "finding")}.`] : []),
  ];
}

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
