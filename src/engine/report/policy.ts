import type { KnownFinding } from "../findings/identity.ts";
import type { Finding } from "../findings/types.ts";
import { applyBaseline, type Scope } from "./baseline.ts";
import { applyRuleLevels, type RuleSetting } from "./rule-levels.ts";

/** What a project has decided about its findings. */
export interface Policy {
  rules?: readonly RuleSetting[];
  baseline?: readonly KnownFinding[];
}

export interface PolicyResult<F extends Finding> {
  /** What is reported: the findings at the levels that were set, without those that the baseline covers. */
  findings: F[];
  /** With those that the baseline covers. The verdict rests on these. */
  all: F[];
  /** How many errors and warnings are turned off. */
  silenced: number;
  /** Set when there is a baseline. `covered` counts its findings. */
  baseline?: { covered: number; stale: KnownFinding[]; updated: KnownFinding[] };
}

export function applyPolicy<F extends Finding>(
  found: readonly F[],
  { rules = [], baseline }: Policy,
  scope: Scope,
): PolicyResult<F> {
  const { findings: all, silenced } = applyRuleLevels(found, rules);
  if (!baseline) return { findings: all, all, silenced };
  const { fresh, stale, updated } = applyBaseline(all, baseline, scope);
  return { findings: fresh, all, silenced, baseline: { covered: all.length - fresh.length, stale, updated } };
}
