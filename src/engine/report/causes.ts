import { causeFinder, schemaKey } from "../causes/effects.ts";
import { CAUSES, type CauseId } from "../causes/index.ts";
import { type Harm, TOTAL_LOSSES } from "../causes/types.ts";
import { CLIENT_IDS, type ClientId } from "../clients/ids.ts";
import { compareFindings, compareHarm, SEVERITIES } from "../findings/order.ts";
import type { Finding, LocatedFinding, Severity } from "../findings/types.ts";
import { isWithin } from "../json/pointer.ts";
import { groupBy, uniqueBy } from "../lists.ts";
import { code, count, hashText } from "../text.ts";
import { adviceText, countFixes, type FixCounts, type Safety, safetyOfAll } from "./advice.ts";
import { breaksEveryClient, type ClientImpact, describeImpacts, impactsOf } from "./impact.ts";
import { toolsOf } from "./usability.ts";
import { riskOf } from "./verdict.ts";

/** One thing to change, with the findings that it explains. Each number is an index into the list of findings. */
export interface Cause {
  id: CauseId;
  /** Unique in a report. `id` is not, since a log can show several problems with one cause. */
  key: string;
  /** The severity of its worst finding. `harm` comes from the same finding. */
  severity: Severity;
  harm: Harm;
  title: string;
  /** Where it has that severity, such as "at 3 locations in 2 tools". Empty for the catalog as a whole. */
  extent: string;
  /** Such as "It is only a warning in 2 more tools." Empty unless some tools have a lower severity. */
  milder: string;
  /** The title, the extent, the worst impact and `milder`. */
  message: string;
  /** The advice for the main finding, whose `fix` or `noFix` has the data. */
  advice: string;
  /** What `fix --cause` can do about all of its errors and warnings. Null if some would remain. */
  fix: Safety | null;
  /** How many fixes there are, even if they do not cover the whole cause. */
  fixes: FixCounts;
  /** The clients that it affects. Empty when it does not depend on the client. */
  clients: ClientId[];
  /** Worst first. */
  impacts: ClientImpact[];
  findings: number[];
  /** The worst finding at each location, worst first. Notes count only where there is nothing else. */
  locations: number[];
  /** The main finding, which a short report shows. It is at or above the first of `locations`. */
  lead: number;
  /** One finding for each rule other than the main finding's, worst first. */
  effects: number[];
  /** The finding with the best example call. */
  proof: number | null;
}

type Indexed = LocatedFinding & { index: number };

/** Groups findings by what there is to change, worst first. `checked` has the clients that were checked. */
export function groupCauses(
  findings: readonly Finding[],
  checked: readonly ClientId[] = [],
  isWanted: (finding: Finding) => unknown = () => true,
): Cause[] {
  const indexed = findings.map((finding, index) => ({ ...finding, index })).filter(isWanted);
  const causeOf = causeFinder(findings);
  const problems = groupBy(
    indexed.filter(({ recorded }) => recorded),
    problemKey,
  );
  const symptoms = new Map([...problems].map(([key, group]) => [key, symptomsOf(group)]));
  const keyOf = (each: Indexed): string =>
    causeOf(each) + (each.recorded ? symptoms.get(problemKey(each)) : "");
  return [...groupBy(indexed, keyOf)]
    .map(([key, group]) => ({
      key,
      ...describeCause(causeOf(group[0]), group.sort(compareFindings), checked),
    }))
    .sort((a, b) => compareCauses(a, b, findings));
}

/** The findings on one location in one recorded value are one problem. */
const problemKey = (finding: Indexed): string =>
  `${finding.cause} ${finding.position?.line} ${locationKey(finding)}`;

/** Recorded problems are reported together only if the same is true of each: the rules, the clients and the advice. */
function symptomsOf(problem: Finding[]): string {
  return hashText(
    problem
      .map(({ rule, client, severity, advice }) => [rule, client, severity, advice].join())
      .sort()
      .join(),
  );
}

function compareCauses(a: Cause, b: Cause, findings: readonly Finding[]): number {
  const isInHeadline = (cause: Cause): number =>
    Number(
      cause.severity === "warning" && cause.findings.some((index) => riskOf(findings[index] as Finding)),
    );
  const losesServerInSeveral = ({ severity, harm, clients }: ClientImpact): boolean =>
    severity === "error" && TOTAL_LOSSES.includes(harm) && clients.length > 1;
  const isWidespread = ({ impacts }: Cause): number =>
    Number(impacts.some(breaksEveryClient) || impacts.some(losesServerInSeveral));
  // Each tool counts once for each client. One tool is enough to lose the whole server.
  const reach = ({ impacts: [worst], harm, locations }: Cause): number => {
    const tools = toolsOf(locations.map((index) => findings[index] as Finding)).size;
    return (worst?.clients.length || CLIENT_IDS.length) * (TOTAL_LOSSES.includes(harm) ? 1 : tools);
  };
  return (
    SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
    isWidespread(b) - isWidespread(a) ||
    isInHeadline(b) - isInHeadline(a) ||
    compareHarm(a, b) ||
    reach(b) - reach(a) ||
    b.locations.length - a.locations.length
  );
}

const locationKey = (finding: Finding): string => `${schemaKey(finding)}\n${finding.pointer}`;

/** Builds a cause from its findings. `group` must be sorted, worst first. */
function describeCause(id: CauseId, group: Indexed[], checked: readonly ClientId[]): Omit<Cause, "key"> {
  const worst = group[0] as Indexed;
  const { severity, harm } = worst;
  const relevant = severity === "info" ? group : group.filter((each) => each.severity !== "info");
  const near = relevant.filter(
    (each) => schemaKey(each) === schemaKey(worst) && isWithin(worst.pointer, each.pointer),
  );
  // A finding of the cause itself is shown before the findings that are its effects.
  const lead = worst.cause === id ? worst : (near.find(({ cause }) => cause === id) ?? worst);
  const effects = uniqueBy([...near, ...relevant], ({ rule }) => rule)
    .filter(({ rule }) => rule !== lead.rule)
    .sort(compareFindings);
  const locations = uniqueBy(relevant, locationKey);
  const impacts = impactsOf(relevant, checked);
  const { title } = CAUSES[id];
  const severest = locations.filter((each) => each.severity === severity);
  const extent = extentOf(severest);
  const more = toolsOf(locations).size - toolsOf(severest).size;
  const milder = more > 0 ? `It is only a warning in ${count(more, "more tool")}.` : "";
  const [impact] = describeImpacts(impacts);
  const indices = (some: Indexed[]): number[] => some.map(({ index }) => index);
  return {
    id,
    severity,
    harm,
    title,
    extent,
    milder,
    message: `${title}${extent && `, ${extent}`}${impact ? `: ${impact}` : ""}. ${milder}`.trim(),
    advice: adviceText(lead),
    fix: safetyOfAll(relevant),
    fixes: countFixes(relevant),
    clients: [...new Set(relevant.flatMap(({ client }) => client ?? []))],
    impacts,
    findings: indices(group).sort((a, b) => a - b),
    locations: indices(locations),
    lead: lead.index,
    effects: indices(effects),
    proof: relevant.find((each) => each.witness && each.severity === severity)?.index ?? null,
  };
}

function extentOf(locations: Finding[]): string {
  const tools = toolsOf(locations);
  const [tool] = tools;
  if (tool === undefined) return "";
  const where = `in ${tools.size > 1 ? count(tools.size, "tool") : code(tool)}`;
  return locations.length > tools.size ? `at ${count(locations.length, "location")} ${where}` : where;
}
