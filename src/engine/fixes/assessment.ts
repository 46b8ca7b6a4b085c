import type { Tool } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import { analyzeTool } from "../findings/analyze-tool.ts";
import { firingFinding } from "../findings/clients.ts";
import { identityOf } from "../findings/identity.ts";
import { isAtLeastAsBad } from "../findings/order.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { prepareTool } from "../pipeline/prepare.ts";

/** What is wrong with one version of a tool. */
export interface Assessment {
  tool: Tool;
  reported: Finding[];
  /** The same, and every further place where a client's rule fires, since a report cuts those short. */
  all: Finding[];
  /** Whether a finding, had it been there, would have been seen. A client that is blocked hides what comes later. */
  couldShow(finding: Finding): boolean;
}

export interface AssessOptions extends AnalyzeOptions {
  clients: readonly ClientId[];
}

/** What the clients' rules say of the tool as it is listed. It runs no call, and so is quick. */
export async function glance(tool: Tool, options: AssessOptions): Promise<Assessment> {
  const converter = getConverter(options.converter);
  const prepared = await prepareTool(tool, converter, options);
  const stagesUpToBlock = new Map<ClientId, Set<string>>();
  const firings: Finding[] = [];
  for (const client of options.clients) {
    const passage = await prepared.routedToolFor(client);
    if (!passage) continue;
    const { view, steps } = passage;
    if (view.blockedBy) stagesUpToBlock.set(client, new Set(steps.map(({ stage }) => stage.id)));
    // A firing points into the published schema, which is the source only where nothing converts it.
    if (converter.id !== "none") continue;
    for (const firing of view.firings) {
      if (firing.harm !== "none")
        firings.push(firingFinding(tool.name, client, firing, { pointer: firing.pointer }));
    }
  }

  const couldShow = ({ client, stage, outcome }: Finding): boolean => {
    const stages = client && stagesUpToBlock.get(client);
    const needsCall = outcome !== null && outcome !== "blocked";
    return !stages || (!needsCall && stages.has(stage ?? ""));
  };
  return { tool, reported: [], all: distinct(firings), couldShow };
}

/** A glance, with the full report added. */
export async function assess(glanced: Assessment, options: AssessOptions): Promise<Assessment> {
  const { findings: reported } = await analyzeTool(glanced.tool, options);
  return { ...glanced, reported, all: distinct([...reported, ...glanced.all]) };
}

/** One rule may have several causes at one place. */
export function faultKey(finding: Finding): string {
  return identityOf(finding) + finding.cause;
}

function distinct(findings: Finding[]): Finding[] {
  const all = new Map<string, Finding>();
  for (const finding of findings) {
    const known = all.get(faultKey(finding));
    if (!known) all.set(faultKey(finding), finding);
    else if (!isAtLeastAsBad(known, finding))
      all.set(faultKey(finding), { ...known, severity: finding.severity });
  }
  return [...all.values()];
}
