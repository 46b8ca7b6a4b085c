/** What a check of a bare client id adds: the problems that the newest version no longer has. */

import { memoize } from "../cache/memoize.ts";
import { describeSpan, isRecent, releasesBefore } from "../clients/history.ts";
import { type ClientId, pin, pinnedVersion, productOf } from "../clients/ids.ts";
import { routeOf, stagesOf } from "../clients/load.ts";
import { releasesOf } from "../clients/releases.ts";
import { type RoutedTool, routeTool } from "../clients/routed-tool.ts";
import { allRules, type Route } from "../clients/stage.ts";
import type { RuleInfo } from "../clients/types.ts";
import type { PreparedTool } from "../pipeline/types.ts";
import type { Rule } from "../rules/rule.ts";
import { compareVersions } from "../rules/versions.ts";
import { isAtLeastAsBad, milder } from "./order.ts";
import type { Finding } from "./types.ts";

/** The versions just before a change to one of these rules, newest first. */
function versionsBefore(client: ClientId, rules: readonly Pick<Rule, "versions">[]): ClientId[] {
  const releases = rules.flatMap(({ versions }) =>
    versions ? releasesBefore(productOf(client), versions) : [],
  );
  return [...new Set(releases)].sort((a, b) => compareVersions(b, a)).map((release) => pin(client, release));
}

/**
 * A made-up route that shows cheaply whether a tool is treated differently by an older version. It has only the
 * rules that were removed or changed, and those that name the tool. Undefined if there is no older version to check.
 */
const differencesOf = memoize(({ id }: Route): Route | undefined => {
  const stage = stagesOf(id).find(({ label }) => label === productOf(id));
  const [release] = releasesOf(productOf(id));
  if (!stage || !release || pinnedVersion(id)) return undefined;
  const rules = stage.rules.filter(
    ({ versions, name, isPast }) => !isPast && (name || versions?.removed || versions?.changed),
  );
  return { id, stages: [{ ...stage, release, rules }] };
});

/** The older versions of a client that may treat this tool differently, newest first. */
async function versionsForTool(prepared: PreparedTool, client: ClientId): Promise<ClientId[]> {
  const newest = await prepared.routedToolFor(client);
  const differences = newest && differencesOf(routeOf(client));
  if (!differences || !prepared.hosted) return [];
  const older = routeTool(differences, prepared.hosted.published, prepared.options.serverName);
  const rulesOf = ({ view }: RoutedTool): RuleInfo[] =>
    [...view.firings, ...view.outputFirings].map(({ rule }) => rule);
  const rules = [newest, older].flatMap(rulesOf);
  // A rule may apply only in an older version, and then lead to one that is older still.
  const versions = new Set(versionsBefore(client, rules));
  for (const version of versions) {
    rules.push(...rulesOf((await prepared.routedToolFor(version)) as RoutedTool));
    for (const earlier of versionsBefore(client, rules)) versions.add(earlier);
  }
  return versionsBefore(client, rules);
}

/** The older versions of a client that may treat a whole tool list differently, newest first. */
export function versionsForList(route: Route): ClientId[] {
  const stages = differencesOf(route)?.stages.concat(route.stages) ?? [];
  const rules = stages.flatMap(allRules).filter(({ list, catalog, name }) => list || catalog || name);
  return versionsBefore(route.id, rules);
}

/** The older versions of a client that may treat a result differently, newest first. */
export function versionsForResults(id: ClientId): ClientId[] {
  const rules = pinnedVersion(id) ? [] : stagesOf(id).flatMap(allRules);
  return versionsBefore(
    id,
    rules.filter(({ result, isPast }) => result && !isPast),
  );
}

/** Names a client with the older versions that have a rule, as in "Claude Code up to 2.1.245". */
export type NameFor = (rule: Pick<Rule, "versions">) => string;

/** A tool's findings for each client. A bare id also gets those of its older versions. */
export async function acrossVersions(
  prepared: PreparedTool,
  clients: readonly ClientId[],
  findingsOf: (client: ClientId, nameFor?: NameFor) => Promise<Finding[]>,
): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const client of clients) {
    const versions = await versionsForTool(prepared, client);
    findings.push(...(await withOlderVersions(await findingsOf(client), versions, findingsOf)));
  }
  return findings;
}

/** Adds to the newest version's findings each problem that only older versions have, once, for the last that has it. */
export async function withOlderVersions(
  ofNewest: Finding[],
  versions: readonly ClientId[],
  findingsOf: (version: ClientId, nameFor: NameFor) => Finding[] | Promise<Finding[]>,
): Promise<Finding[]> {
  if (versions.length === 0) return ofNewest;
  const keyOf = ({ tool, schema, pointer, rule }: Finding): string =>
    JSON.stringify([tool, schema, pointer, rule]);
  const known = new Map(ofNewest.map((finding) => [keyOf(finding), finding]));
  const added: Finding[] = [];
  for (const version of versions) {
    const nameFor: NameFor = (rule) => `${productOf(version)} ${spanOf(version, rule)}`;
    const found = (await findingsOf(version, nameFor)).map((finding) => asOlder(finding, version));
    const fresh = found.filter((finding) => {
      const same = known.get(keyOf(finding));
      return !same || !isAtLeastAsBad(same, finding);
    });
    for (const finding of fresh) known.set(keyOf(finding), finding);
    added.push(...fresh);
  }
  return [...ofNewest, ...added];
}

function spanOf(client: ClientId, rule: Pick<Rule, "versions"> | undefined): string {
  return describeSpan(rule?.versions?.added, pinnedVersion(client));
}

function asOlder(finding: Finding, client: ClientId): Finding {
  const product = productOf(client);
  const stage = routeOf(client).stages.find(({ id }) => id === finding.stage);
  const rule = stage?.rules.find(({ id }) => id === finding.rule);
  const versions = spanOf(client, rule);
  const maxSeverity = isRecent(product, pinnedVersion(client) as string) ? "warning" : "info";
  return {
    ...finding,
    versions,
    pinnedSeverity: finding.severity,
    severity: milder(finding.severity, maxSeverity),
    ...(stage?.release && finding.clause && { message: `${product} ${versions} ${finding.clause}.` }),
  };
}
