/** How much of a review the text, Markdown and GitHub formats show. */
import type { ReviewDetails, ReviewSection } from "../report/review-report.ts";
import type { Report, ReportedFinding, TextStyle } from "./types.ts";

const MAX_MESSAGES = 4;

export interface ShownChange {
  finding: ReportedFinding;
  likewise: string;
}

/** One entry for each group of equal changes or, with `verbose`, for each change. */
export function shownChanges({ changes }: ReviewSection, report: Report, style: TextStyle): ShownChange[] {
  const { verbose, quiet, failing } = style;
  return changes.flatMap(({ lead, others, likewise }) =>
    (verbose ? [lead, ...others] : [lead])
      .map((index) => report.findings[index] as ReportedFinding)
      .filter(({ severity }) => !quiet || severity === "error" || failing?.includes(severity))
      .map((finding) => ({ finding, likewise: verbose ? "" : likewise })),
  );
}

export function shownHarmless(
  { harmlessByTool }: ReviewDetails,
  style: TextStyle,
): ReviewDetails["harmlessByTool"] {
  return (style.quiet ? [] : harmlessByTool).map(({ tool, messages }) => {
    const [shown, hidden] = truncate(messages, MAX_MESSAGES, style);
    return { tool, messages: hidden > 1 ? [...shown, `… and ${hidden} more.`] : messages };
  });
}

export function truncate<T>(items: T[], limit: number, { verbose }: TextStyle): [shown: T[], hidden: number] {
  const shown = verbose ? items : items.slice(0, limit);
  return [shown, items.length - shown.length];
}
