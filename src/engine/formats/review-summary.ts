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

export function shownHarmless(review: ReviewDetails, style: TextStyle): ReviewDetails["harmlessByTool"] {
  return (style.quiet ? [] : review.harmlessByTool).map(({ tool, messages }) => {
    const [shown, more] = truncate(messages, MAX_MESSAGES, style);
    return { tool, messages: messages.length > shown.length + 1 ? [...shown, more] : messages };
  });
}

/** The first items, and a sentence that counts the rest. It is empty if all are shown. */
export function truncate<T>(items: T[], limit: number, { verbose }: TextStyle): [shown: T[], more: string] {
  if (verbose || items.length <= limit) return [items, ""];
  return [items.slice(0, limit), `… and ${items.length - limit} more.`];
}
