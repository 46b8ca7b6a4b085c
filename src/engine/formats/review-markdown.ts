import { isUnchecked } from "../findings/unchecked.ts";
import type { ReviewDetails } from "../report/review-report.ts";
import { count } from "../text.ts";
import { causeSections, witnessItem } from "./markdown.ts";
import { codeSpan, inertMessage } from "./markdown-text.ts";
import { type ShownChange, shownChanges, shownHarmless, truncate } from "./review-summary.ts";
import { locationOf } from "./summary.ts";
import type { Report, TextStyle } from "./types.ts";

/** These keep a comment well within GitHub's 65,536 characters. */
const MAX_CHANGES = 40;
const MAX_TOOLS = 30;
const MAX_EXAMPLE_LENGTH = 300;

/** A pull request's comment: the size of the release, what it breaks, and the rest collapsed. */
export function reviewMarkdown(report: Report, review: ReviewDetails, style: TextStyle): string {
  const list = <T>(items: T[], limit: number, linesOf: (item: T) => string[]): string[] => {
    const [shown, hidden] = truncate(items, limit, style);
    return [shown.flatMap(linesOf).join("\n"), hidden > 0 ? `… and ${hidden} more.` : ""];
  };
  const changeItem = ({ finding, likewise }: ShownChange): string[] => {
    const location = locationOf(finding, report);
    const link = finding.link ? ` [Open in Wiretype](<${finding.link}>)` : "";
    const notes = [likewise, isUnchecked(finding) ? finding.advice : ""].filter(Boolean);
    return [
      `- **${codeSpan(finding.tool || "catalog")}**: ${inertMessage(finding.message)}${location ? ` (${codeSpan(location)})` : ""}${link}`,
      ...witnessItem(finding, style.verbose ? Infinity : MAX_EXAMPLE_LENGTH),
      ...notes.map((note) => `  - ${inertMessage(note)}`),
    ];
  };
  const section = (heading: string, blocks: string[]): string[] =>
    blocks.some(Boolean) ? [`### ${heading}`, ...blocks] : [];

  const harmless = shownHarmless(review, style);
  const collapsed = [
    `<details><summary>Harmless changes, in ${count(harmless.length, "tool")}</summary>`,
    ...list(harmless, MAX_TOOLS, ({ tool, messages }) => [
      `- ${codeSpan(tool)}: ${messages.map(inertMessage).join(" ")}`,
    ]),
    "</details>",
  ];
  const converter = report.converter === "none" ? "" : ` Converter: ${codeSpan(report.converter)}.`;
  const blocks = [
    `## Wiretype: ${codeSpan(report.source)} against ${codeSpan(review.against)}`,
    `**${report.verdict.text}** ${review.summary}${converter}`,
    ...review.sections.flatMap((each) =>
      // The list comes first, or it would seem to belong to the last cause's heading.
      section(each.title, [
        ...list(shownChanges(each, report, style), MAX_CHANGES, changeItem),
        ...causeSections(each.causes, report, style).map((block) => block.replace(/^###/, "####")),
      ]),
    ),
    ...section(
      "Fixed",
      list(style.quiet ? [] : review.fixedCauses, Infinity, ({ text }) => [`- ${inertMessage(text)}`]),
    ),
    ...(harmless.length > 0 ? collapsed : []),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
