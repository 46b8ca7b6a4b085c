import { TOTAL_LOSSES } from "../causes/types.ts";
import { isClient } from "../clients/ids.ts";
import { compareHarm, SEVERITY_NOUNS } from "../findings/order.ts";
import type { HarmlessChange, Release, Review, ReviewFinding, ToolStatus } from "../findings/review/types.ts";
import type { Finding } from "../findings/types.ts";
import { isUnchecked, uncheckedTools } from "../findings/unchecked.ts";
import { groupBy, isAmong } from "../lists.ts";
import { code, count, joinSome, joinWords, lowerFirst } from "../text.ts";
import { type Cause, groupCauses } from "./causes.ts";
import type { Checked, CheckReport } from "./check-report.ts";
import { failsList, listClients } from "./impact.ts";
import { logCoverage } from "./log-coverage.ts";
import { applyPolicy, applyRuleLevels, describeHidden, type Policy } from "./policy.ts";
import { type Omitted, type Verdict, withOmitted } from "./verdict.ts";

/** The whole result of a review. The formats and the page only display it. */
export interface ReviewReport extends CheckReport<ReviewFinding> {
  review: ReviewDetails;
}

export interface ReviewDetails {
  /** The name of the earlier catalog. */
  against: string;
  /** The version bump that all findings require, including those in the baseline. Null when nothing changed. */
  release: Release | "unknown" | null;
  tools: { tool: string; status: Exclude<ToolStatus, "same"> }[];
  /** "2 tools changed, 1 added and 6 unchanged." */
  summary: string;
  /** The report's findings, worst first. No section is empty. */
  sections: ReviewSection[];
  fixed: ReviewFinding[];
  fixedCauses: FixedCause[];
  harmless: HarmlessChange[];
  /** The changed descriptions. `harmlessByTool` leaves them out. */
  descriptions: HarmlessChange[];
  /** The distinct messages of each tool, minor changes first. */
  harmlessByTool: { tool: string; messages: string[] }[];
}

/** A sentence on a cause that is gone, with one finding for each location. */
type FixedCause = { text: string; findings: ReviewFinding[] };

export interface ReviewSection {
  title: string;
  isBreaking: boolean;
  /** Problems that a check finds now, and did not find before. */
  causes: Cause[];
  changes: ChangeGroup[];
}

/** The same change at one or more locations: `lead` is shown in full. Both are indices into the report's findings. */
export interface ChangeGroup {
  lead: number;
  others: number[];
  /** A sentence that lists the locations of `others`. Empty if there are none. */
  likewise: string;
}

const MAX_LIKEWISE = 8;

type Reviewed = Review & Omitted & Pick<Checked<Finding>, "only" | "catalog"> & { against: string };

/** Builds the report of a review. */
export function reviewReport(
  { against, only, catalog, ...review }: Reviewed,
  policy: Policy = {},
): ReviewReport {
  // A review has only the new findings, so it cannot tell that an entry of a baseline is stale.
  const { all, ...reported } = applyPolicy(review.findings, policy, { clients: [], hasTool: () => false });
  if (policy.allowsMajor) reported.findings = reported.findings.map(asAllowed);
  const statuses = review.tools.filter(({ tool }) => isAmong(only, tool));
  const tools = statuses.flatMap(({ tool, status }) => (status === "same" ? [] : [{ tool, status }]));
  const current = statuses.flatMap(({ tool, status }) => (status === "removed" ? [] : { name: tool }));
  const causes = groupCauses(reported.findings, [], ({ recorded }) => !recorded);
  const logged = groupCauses(reported.findings, [], ({ recorded }) => recorded);
  const release = releaseOf({ ...review, findings: all });
  const atLevels = (found: ReviewFinding[] = []) => applyRuleLevels(found, policy.rules ?? []).findings;
  const errorsIn = (found?: Finding[]): number =>
    groupCauses(atLevels(found)).filter(({ severity }) => severity === "error").length;
  const [fixed, gone] = [atLevels(review.fixed), errorsIn(review.earlierLog?.gone)];
  const sections = sectionsOf(reported.findings, causes, logged);
  const harmless = review.harmless
    .filter(({ words }) => !words)
    .toSorted((a, b) => a.release.localeCompare(b.release));
  const verdict = releaseVerdict(release, reported.findings, causes, tools, policy.allowsMajor);
  const refined = review.refined?.filter((tool) => isAmong(only, tool)).length;
  if (refined)
    verdict.text += ` The refinements and transforms of ${count(refined, "tool")} were not compared.`;
  return {
    ...reported,
    verdict: withOmitted(withLog(verdict, logged, errorsIn(review.earlierLog?.remaining)), review),
    tools: current.length,
    log: logCoverage(catalog, current),
    usability: [],
    causes: [...causes, ...logged],
    review: {
      against,
      release,
      tools,
      summary: [
        all.filter(isBreaking).some(failsList) ? "No tool can be listed." : countStatuses(statuses),
        ...(gone ? [`Only the earlier log shows ${count(gone, "error")}: fixed, or not called again.`] : []),
        ...describeHidden(reported),
      ].join(" "),
      sections,
      fixed,
      fixedCauses: groupCauses(fixed).map((cause) => describeFixed(cause, fixed)),
      harmless: review.harmless,
      descriptions: review.harmless.filter(({ words }) => words),
      harmlessByTool: [...groupBy(harmless, ({ tool }) => tool)].map(([tool, changes]) => ({
        tool,
        messages: [...new Set(changes.map(({ message }) => message))],
      })),
    },
  };
}

/** True for a change that breaks callers. A new problem is not one, since nobody means it. */
export function isMeantBreak(finding: ReviewFinding): boolean {
  return finding.change !== undefined && isBreaking(finding);
}

function asAllowed(finding: ReviewFinding): ReviewFinding {
  return isMeantBreak(finding) ? { ...finding, severity: "warning" } : finding;
}

function sectionsOf(findings: ReviewFinding[], causes: Cause[], logged: Cause[]): ReviewSection[] {
  const at = (index: number): ReviewFinding => findings[index] as ReviewFinding;
  // A user undoes or announces each change separately, so changes are not grouped by cause.
  const problems = causes.filter(({ lead }) => !at(lead).change && !isUnchecked(at(lead)));
  const changes = causes.flatMap((cause) => (problems.includes(cause) ? [] : cause.findings));
  const breaking = problems.filter((cause) => cause.findings.map(at).some(isBreaking));
  const others = problems.filter((cause) => !breaking.includes(cause));
  const section = (title: string, causes: Cause[], test: (finding: Finding) => boolean): ReviewSection => {
    const own = changes.filter((index) => test(at(index)));
    return { title, isBreaking: test === isBreaking, causes, changes: groupChanges(own, at) };
  };
  const isAllowed = (finding: Finding): boolean => !isBreaking(finding) && !isUnchecked(finding);
  return [
    section("Breaking changes", breaking, isBreaking),
    section("Not checked", [], isUnchecked),
    section("New problems", others, () => false),
    section("New in the log", logged, () => false),
    section("Changes that your settings allow", [], isAllowed),
  ].filter((each) => each.causes.length + each.changes.length > 0);
}

/** Groups equal changes, worst first, since a new schema generator makes the same change at many locations. */
function groupChanges(indices: number[], at: (index: number) => ReviewFinding): ChangeGroup[] {
  const keyOf = ({ rule, severity, change, message }: ReviewFinding): string =>
    JSON.stringify([rule, severity, change?.predicate ?? message]);
  const sorted = indices.toSorted((a, b) => compareHarm(at(a), at(b)) || a - b);
  return [...groupBy(sorted, (index) => keyOf(at(index))).values()].map(([lead, ...others]) => ({
    lead: lead as number,
    others,
    likewise: others.length > 0 ? describeOthers(others.map(at)) : "",
  }));
}

function describeOthers(others: ReviewFinding[]): string {
  const names = [...groupBy(others.slice(0, MAX_LIKEWISE), ({ tool }) => tool)].map(([tool, own]) => {
    const subjects = [...new Set(own.map(({ change }) => change?.subject))].filter(Boolean);
    return subjects.length > 0 ? `${subjects.join(", ")} in ${code(tool)}` : code(tool);
  });
  if (others.length > MAX_LIKEWISE) names.push(`and ${count(others.length - MAX_LIKEWISE, "more location")}`);
  return `Likewise ${names.join("; ")}.`;
}

function countStatuses(tools: { status: ToolStatus }[]): string {
  const words = { changed: "changed", added: "added", removed: "removed", same: "unchanged" };
  const parts = Object.entries(words)
    .map(([status, word]) => ({ word, total: tools.filter((tool) => tool.status === status).length }))
    .filter(({ total }) => total > 0)
    .map(({ word, total }, index) => `${index === 0 ? count(total, "tool") : total} ${word}`);
  return `${joinWords(parts) || "No tools"}.`;
}

function describeFixed({ title, locations }: Cause, fixed: ReviewFinding[]): FixedCause {
  const findings = locations.map((index) => fixed[index] as ReviewFinding);
  const tools = [...new Set(findings.map(({ tool }) => tool))].filter(Boolean).map(code);
  const where = tools.length > 0 ? ` from ${count(findings.length, "location")} in ${joinSome(tools)}` : "";
  return { text: `${title}: gone${where}.`, findings };
}

/** True if a finding breaks existing callers. A rule that the user has lowered to `info` does not count. */
export function isBreaking({ breaksCallers, severity }: Finding): boolean {
  return breaksCallers === true && severity !== "info";
}

/** The required version bump. Null if nothing changed, and `unknown` if an unchecked change might be major. */
export function releaseOf({ tools, findings, harmless }: Review): Release | "unknown" | null {
  if (findings.some(isBreaking)) return "major";
  if (findings.some(isUnchecked)) return "unknown";
  if (harmless.some(({ release }) => release === "minor")) return "minor";
  const isChanged =
    findings.some(({ recorded }) => !recorded) || tools.some(({ status }) => status !== "same");
  return isChanged ? "patch" : null;
}

/** Two logs hold different calls, so a problem that is new in one may be older than the release. */
function withLog(verdict: Verdict, logged: Cause[], oldErrors: number): Verdict {
  const worst = logged.filter(({ severity }) => severity === logged[0]?.severity);
  const found = worst[0] && count(worst.length, `new ${SEVERITY_NOUNS[worst[0].severity]}`);
  const sentences = [
    found && `The log shows ${found}, which may be older than this release.`,
    oldErrors > 0 && `The log still shows ${count(oldErrors, "error")} of the earlier log.`,
  ].filter(Boolean);
  if (sentences.length === 0) return verdict;
  return {
    state: oldErrors > 0 || worst[0]?.severity === "error" ? "broken" : verdict.state,
    text: `${sentences.join(" ")} By the tool list alone: ${lowerFirst(verdict.text)}`,
  };
}

/** The headline of a review. `findings` and `causes` are without those that a baseline covers. */
function releaseVerdict(
  release: ReturnType<typeof releaseOf>,
  findings: Finding[],
  causes: Cause[],
  tools: ReviewDetails["tools"],
  allowsMajor = false,
): Verdict {
  if (release === null) return { state: "ok", text: "No change." };
  const isCounted = (finding: Finding): boolean =>
    (isBreaking(finding) && !allowsMajor) || isUnchecked(finding);
  const errors = causes.filter(
    (cause) =>
      cause.severity === "error" && !cause.findings.some((index) => isCounted(findings[index] as Finding)),
  );
  const { names: unchecked, isListIncomplete } = uncheckedTools(findings);
  const headlines = {
    major: `Major release: ${describeBreaks(findings, tools)}.`,
    unknown: "The release may be major.",
    minor: "Minor release: it adds to the tools, and breaks no caller.",
    patch: "Patch release: callers gain nothing and lose nothing.",
  };
  const sentences = [
    headlines[release],
    release === "major" && allowsMajor && "A major release is allowed.",
    unchecked.size > 0 && `${count(unchecked.size, "tool")} could not be checked in full.`,
    isListIncomplete && "A list of tools is incomplete.",
    errors.length > 0 &&
      `It brings ${count(errors.length, release === "major" && !allowsMajor ? "other new error" : "new error")}.`,
  ];
  const isBroken = release === "major" || errors.length > 0;
  const state = isBroken ? "broken" : release === "unknown" ? "unchecked" : "ok";
  return { state, text: sentences.filter(Boolean).join(" ") };
}

function describeBreaks(findings: Finding[], tools: ReviewDetails["tools"]): string {
  const broken = new Set(findings.filter(isBreaking).map(({ tool }) => tool));
  if (broken.size === 0) return "the baseline covers what breaks callers";
  if (findings.filter(isBreaking).some(failsList))
    return "it makes the whole server unusable in every client";
  const losses = findings.filter((each) => isBreaking(each) && TOTAL_LOSSES.includes(each.harm));
  const losers = losses.flatMap(({ client }) => (client && isClient(client) ? client : []));
  if (losers.length > 0)
    return `it makes the whole server unusable in ${listClients([...new Set(losers)], 3)}`;
  // A new tool has no callers yet, so if it breaks anything, it breaks the callers of all the other tools.
  const isWhole = broken.has("") || tools.some(({ tool, status }) => status === "added" && broken.has(tool));
  return isWhole ? "it breaks callers" : `it breaks callers of ${count(broken.size, "tool")}`;
}
