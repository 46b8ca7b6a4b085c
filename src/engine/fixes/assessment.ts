import { memoize } from "../cache/memoize.ts";
import type { Tool } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import { firingFinding } from "../findings/clients.ts";
import { identityOf } from "../findings/identity.ts";
import { acrossVersions } from "../findings/older-versions.ts";
import { isAtLeastAsBad } from "../findings/order.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { groupBy } from "../lists.ts";
import { prepareTool } from "../pipeline/prepare.ts";
import type { PreparedTool } from "../pipeline/types.ts";

/** The findings of one version of a tool. */
export interface Assessment {
  tool: Tool;
  reported: Finding[];
  /** `reported`, plus the findings of client rules that the report leaves out. */
  all: Finding[];
  /** Whether this finding could have been detected. When a client rejects a tool, its later stages do not run. */
  couldDetect(finding: Finding): boolean;
}

export interface AssessOptions extends AnalyzeOptions {
  clients: readonly ClientId[];
  /** Set if notes do not matter. Most findings are notes, so this saves much time. */
  skipsNotes?: boolean;
}

export interface QuickCheck extends Assessment {
  /** Converted and routed already, so that a full analysis does neither again. */
  prepared: PreparedTool;
}

/** Runs only the client rules on the published tool. It makes no example calls, so it is fast. */
export async function quickCheck(
  tool: Tool,
  { converter, clients, skipsNotes, ...options }: AssessOptions,
): Promise<QuickCheck> {
  const prepared = await prepareTool(tool, getConverter(converter), options);
  const stagesUpToBlock = new Map<ClientId, Set<string>>();
  const firings = await acrossVersions(prepared, clients, async (client) => {
    const routed = await prepared.routedToolFor(client);
    if (!routed) return [];
    const { view, steps } = routed;
    if (view.blockedBy) stagesUpToBlock.set(client, new Set(steps.map(({ stage }) => stage.id)));
    // A rule's pointer is into the published schema, which equals the source only without a converter.
    if (prepared.converter.id !== "none") return [];
    return view.firings
      .filter(({ harm }) => harm !== "none" && !(skipsNotes && harm === "model-told-less"))
      .map((firing) => firingFinding(tool.name, client, firing, { pointer: firing.pointer }));
  });

  const couldDetect = ({ client, stage, outcome }: Finding): boolean => {
    const stages = client && stagesUpToBlock.get(client);
    const needsCall = outcome !== null && outcome !== "blocked";
    return !stages || (!needsCall && stages.has(stage ?? ""));
  };
  return { tool, prepared, reported: [], all: distinct(firings), couldDetect };
}

/** Adds the findings of a full analysis to the result of `quickCheck`, or to none. */
export function withReported(quick: Assessment | { tool: Tool }, reported: Finding[]): Assessment {
  const { tool, all, couldDetect } = { all: [], couldDetect: () => true, ...quick };
  return { tool, reported, all: distinct([...reported, ...all]), couldDetect };
}

/** Identifies a finding. The key includes the cause, because one rule may have several causes at one location. */
export const findingKey = memoize((finding: Finding) => identityOf(finding) + finding.cause);

/** The keys of the reported findings. */
export const reportedKeys = memoize(({ reported }: Assessment) => new Set(reported.map(findingKey)));

/** One finding for each key, with the worst severity among them. */
function distinct(findings: Finding[]): Finding[] {
  return [...groupBy(findings, findingKey).values()].map(([first, ...rest]) => {
    const worst = rest.reduce((a, b) => (isAtLeastAsBad(a, b) ? a : b), first);
    return worst === first ? first : { ...first, severity: worst.severity };
  });
}
