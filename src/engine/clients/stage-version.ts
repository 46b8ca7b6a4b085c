import { memoize } from "../cache/memoize.ts";
import { certaintyOf } from "../rules/rule.ts";
import { compareVersions, holdsIn } from "../rules/versions.ts";
import { releasesOf } from "./releases.ts";
import { type ClientRule, leastCertain } from "./rule.ts";
import type { LoadedStage } from "./stage.ts";
import type { Certainty } from "./types.ts";

/** Gives the rules their stage's evidence, and marks those that were removed before any modelled version. */
export function completed(stage: LoadedStage): LoadedStage {
  const releases = releasesOf(stage.label);
  const isPast = ({ versions }: ClientRule): boolean =>
    versions?.removed !== undefined && !releases.some((release) => holdsIn(versions, release));
  const { evidence } = stage;
  return mapRules(stage, (rule) => ({ evidence, ...rule, ...(isPast(rule) && { isPast: true }) }));
}

/** The stage in its newest version. It keeps the past rules, which give notes. */
export const newestOf = memoize((stage: LoadedStage): LoadedStage => {
  const release = releasesOf(stage.label).at(-1);
  if (!release) return stage;
  return mapRules({ ...stage, release }, (rule) =>
    rule.isPast || holdsIn(rule.versions, release) ? rule : [],
  );
});

/** The stage as that version of its product runs it. Its messages name the version. */
export function inVersion(stage: LoadedStage, release: string): LoadedStage {
  const newest = releasesOf(stage.label).at(-1);
  const running = mapRules(stage, (rule) => (holdsIn(rule.versions, release) ? rule : []));
  const pinned = { ...running, release, label: `${stage.label} ${release}`, version: release };
  if (newest && compareVersions(release, newest) <= 0) return pinned;
  return { ...unrecorded(pinned), version: `not recorded, so taken to be as ${newest ?? stage.version}` };
}

/** The same stage, of which nothing is "observed". */
function unrecorded(stage: LoadedStage): LoadedStage {
  const { certainty, resultCertainty = "unknown" } = stage;
  const capped = (known: Certainty): Certainty => leastCertain([known, "inferred"]);
  return {
    ...mapRules(stage, (rule) => ({ ...rule, certainty: capped(certaintyOf(rule)) })),
    certainty: (call) => capped(typeof certainty === "function" ? certainty(call) : certainty),
    resultCertainty: capped(resultCertainty),
  };
}

function mapRules(stage: LoadedStage, change: (rule: ClientRule) => ClientRule | []): LoadedStage {
  // A rule may be in several lists, and must stay one object.
  const once = memoize(change);
  const [aloneRules, strictRules] = [stage.aloneRules?.flatMap(once), stage.strictRules?.flatMap(once)];
  return { ...stage, rules: stage.rules.flatMap(once), aloneRules, strictRules };
}
