/** What the formats of a review share. */

import { compareHarm } from "../findings/order.ts";
import { isBreaking, releaseOf } from "../findings/review/release.ts";
import type { HarmlessChange, Review } from "../findings/review/types.ts";
import { uncheckedTools } from "../findings/unchecked.ts";
import { type Cause, groupCauses } from "../report/causes.ts";
import { code, count, joinWords } from "../text.ts";
import type { Report, ReportedFinding, ReviewSummary } from "./types.ts";

/** What a report holds of a review. `against` names the earlier side. */
export function summarizeReview(review: Review, against: string): ReviewSummary {
  return {
    against,
    tools: review.tools.flatMap(({ tool, status }) => (status === "same" ? [] : [{ tool, status }])),
    fixed: review.fixed,
    harmless: review.harmless,
    release: releaseOf(review),
  };
}

export interface ReviewSections {
  /** The rules `review/*`, and tools that could not be reviewed. They are told one by one. */
  changes: ReportedFinding[];
  /** What a check would find, and did not before. They are told by cause. */
  faults: ReportedFinding[];
}

export function sectionsOf({ findings }: Report): ReviewSections {
  const isChange = ({ rule }: ReportedFinding): boolean =>
    rule.startsWith("review/") || rule === "analysis/stopped";
  return { changes: findings.filter(isChange), faults: findings.filter((finding) => !isChange(finding)) };
}

/** The causes of `faults`, apart by whether they break callers. */
export function faultCauses(faults: ReportedFinding[]): { breaking: Cause[]; other: Cause[] } {
  const causes = groupCauses(faults);
  const breaking = causes.filter((cause) =>
    cause.findings.some((index) => isBreaking(faults[index] as ReportedFinding)),
  );
  return { breaking, other: causes.filter((cause) => !breaking.includes(cause)) };
}

/** The verdict: "Major release: it breaks callers of 2 tools." */
export function releaseLine(report: Report, { release, tools: reviewed }: ReviewSummary): string {
  if (release === null) return "No change.";
  const { changes, faults } = sectionsOf(report);
  const causes = faultCauses(faults);
  const unchecked = uncheckedTools(changes);
  const unreviewed = unchecked > 0 ? ` ${count(unchecked, "tool")} could not be reviewed.` : "";
  if (release === "unknown") return `The release may be major.${unreviewed}`;
  const errors = causes.other.filter(({ severity }) => severity === "error").length;
  const kind = causes.breaking.length > 0 ? "other new error" : "new error";
  const faulty = errors > 0 ? ` It brings ${count(errors, kind)}.` : "";
  if (release === "minor") return `Minor release: it adds to the tools, and breaks no caller.${faulty}`;
  if (release === "patch") return `Patch release: callers gain nothing and lose nothing.${faulty}`;
  const tools = new Set(report.findings.filter(isBreaking).map(({ tool }) => tool));
  if (tools.size === 0)
    return `Major release: the baseline covers what breaks callers.${unreviewed}${faulty}`;
  // A new tool has no callers: it breaks those of all the others.
  const isWhole = tools.has("") || reviewed.some(({ tool, status }) => status === "added" && tools.has(tool));
  return `Major release: it breaks callers${isWhole ? "" : ` of ${count(tools.size, "tool")}`}.${unreviewed}${faulty}`;
}

/** A change, and the other places where the same one was made. */
export interface ChangeGroup {
  first: ReportedFinding;
  others: ReportedFinding[];
  /** A sentence that names the others. Empty where there are none. */
  likewise: string;
}

/** A message's first code span is the argument, field or hint that it is about. */
const SUBJECT = /^(?:The result's )?(`[^`]*`)/;
const MOST_LIKEWISE = 8;

/** Worst first. A generator's new habit changes many places alike, and is told once. */
export function groupChanges(changes: ReportedFinding[], verbose: boolean): ChangeGroup[] {
  const keyOf = ({ severity, message }: ReportedFinding, index: number): string =>
    verbose ? String(index) : severity + message.replace(SUBJECT, "");
  const sorted = changes.toSorted(compareHarm);
  return groupBy(sorted, keyOf).map(([, [first, ...others]]) => {
    const names = groupBy(others.slice(0, MOST_LIKEWISE), ({ tool }) => tool).map(([tool, own]) => {
      const subjects = new Set(
        own.flatMap(({ rule, message }) =>
          rule === "review/tool-removed" ? [] : (SUBJECT.exec(message)?.[1] ?? []),
        ),
      );
      return subjects.size > 0 ? `${[...subjects].join(", ")} in ${code(tool)}` : code(tool);
    });
    const hidden = others.length - MOST_LIKEWISE;
    const likewise = `Likewise ${names.join("; ")}${hidden > 0 ? `; and ${count(hidden, "more place")}` : ""}.`;
    return { first: first as ReportedFinding, others, likewise: others.length > 0 ? likewise : "" };
  });
}

/** "2 tools changed, 1 added and 6 the same." */
export function toolTally({ tools }: Report, review: ReviewSummary): string {
  const amount = (status: string): number => review.tools.filter((tool) => tool.status === status).length;
  const tallies = Object.entries({
    changed: amount("changed"),
    added: amount("added"),
    removed: amount("removed"),
    unchanged: tools - amount("changed") - amount("added"),
  }).filter(([, total]) => total > 0);
  const parts = tallies.map(
    ([word, total], index) => `${index === 0 ? count(total, "tool") : total} ${word}`,
  );
  return `${joinWords(parts) || "No tools"}.`;
}

function groupBy<T>(
  items: readonly T[],
  keyOf: (item: T, index: number) => string,
): [key: string, items: T[]][] {
  const groups = new Map<string, T[]>();
  for (const [index, item] of items.entries()) {
    const key = keyOf(item, index);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return [...groups];
}

const MOST_MESSAGES = 4;
const MOST_TOOLS = 3;

/** Each tool's harmless changes, what callers gain first. A change that repeats in a union's branches is said once. */
export function harmlessByTool(
  harmless: HarmlessChange[],
  verbose: boolean,
): [tool: string, messages: string[]][] {
  return groupBy(
    harmless.toSorted((a, b) => a.release.localeCompare(b.release)),
    ({ tool }) => tool,
  ).map(([tool, changes]) => {
    const messages = [...new Set(changes.map(({ message }) => message))];
    const hidden = verbose ? 0 : messages.length - MOST_MESSAGES;
    return [tool, hidden > 1 ? [...messages.slice(0, MOST_MESSAGES), `… and ${hidden} more.`] : messages];
  });
}

/** A line for each cause, with the places that it is gone from. */
export function fixedLines({ fixed }: ReviewSummary): string[] {
  return groupCauses(fixed).map(({ title, locations, findings }) => {
    const tools = [...new Set(findings.map((index) => fixed[index]?.tool ?? ""))].filter(Boolean).map(code);
    if (tools.length > MOST_TOOLS + 1)
      tools.splice(MOST_TOOLS, Infinity, `${tools.length - MOST_TOOLS} more tools`);
    return `${title}: gone${tools.length > 0 ? ` from ${count(locations.length, "location")} in ${joinWords(tools)}` : ""}.`;
  });
}

/** The first of a list that a short report has room for, and how many are left out. */
export function firstOf<T>(
  items: readonly T[],
  most: number,
  verbose: boolean,
): [shown: T[], hidden: number] {
  const shown = verbose ? [...items] : items.slice(0, most);
  return [shown, items.length - shown.length];
}
