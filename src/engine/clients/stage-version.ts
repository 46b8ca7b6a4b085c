import { memoize } from "../cache/memoize.ts";
import { holdsIn } from "../rules/versions.ts";
import { releasesOf } from "./releases.ts";
import type { ClientRule } from "./rule.ts";
import type { LoadedStage } from "./stage.ts";

/** The stage as that version of its product runs it. Its messages name the version. */
export function inVersion(stage: LoadedStage, release: string): LoadedStage {
  return { ...withRulesOf(stage, release), label: `${stage.label} ${release}`, version: release };
}

/** The stage in its newest version. */
export const newestOf = memoize((stage: LoadedStage): LoadedStage => {
  const release = releasesOf(stage.label).at(-1);
  return release ? withRulesOf(stage, release) : stage;
});

function withRulesOf(stage: LoadedStage, release: string): LoadedStage {
  const holds = ({ versions = {} }: ClientRule): boolean => holdsIn(versions, release);
  return {
    ...stage,
    release,
    rules: stage.rules.filter(holds),
    strictRules: stage.strictRules?.filter(holds),
  };
}
