import { isBreaking } from "../findings/review/release.ts";
import type { Cause } from "../report/causes.ts";
import { count } from "../text.ts";
import { causeSections, witnessItem } from "./markdown.ts";
import { codeSpan, inertMessage } from "./markdown-text.ts";
import {
  type ChangeGroup,
  faultCauses,
  firstOf,
  fixedLines,
  groupChanges,
  harmlessByTool,
  releaseLine,
  sectionsOf,
  toolTally,
} from "./review-summary.ts";
import { locationOf } from "./summary.ts";
import type { Report, ReportedFinding, ReviewSummary, TextStyle } from "./types.ts";

/** These keep a comment well within GitHub's 65,536 characters. */
const MOST_CHANGES = 40;
const MOST_TOOLS = 30;
const LONGEST_WITNESS = 300;

/** A pull request's comment: the size of the release, what it breaks, and the rest folded away. */
export function reviewMarkdown(report: Report, review: ReviewSummary, style: TextStyle): string {
  const { verbose, quiet } = style;
  const { changes, faults } = sectionsOf(report);
  const causes = faultCauses(faults);
  const rest = (hidden: number): string[] => (hidden > 0 ? [`… and ${hidden} more.`] : []);

  const changeItem = ({ first, likewise }: ChangeGroup): string[] => {
    const location = locationOf(first, report);
    const link = first.link ? ` [Open in Wiretype](<${first.link}>)` : "";
    return [
      `- **${codeSpan(first.tool)}**: ${inertMessage(first.message)}${location ? ` (${codeSpan(location)})` : ""}${link}`,
      ...witnessItem(first, verbose ? Infinity : LONGEST_WITNESS),
      ...(likewise ? [`  - ${inertMessage(likewise)}`] : []),
    ];
  };
  const oneByOne = (findings: ReportedFinding[]): string[] => {
    const wanted = findings.filter(({ severity }) => !quiet || severity === "error");
    const [shown, hidden] = firstOf(groupChanges(wanted, verbose), MOST_CHANGES, verbose);
    return [shown.flatMap(changeItem).join("\n"), ...rest(hidden)];
  };
  const byCause = (some: Cause[]): string[] =>
    causeSections(some, { ...report, findings: faults }, style).map((block) => block.replace(/^###/, "####"));
  const section = (heading: string, blocks: string[]): string[] =>
    blocks.some(Boolean) ? [`### ${heading}`, ...blocks] : [];

  const [harmless, hidden] = firstOf(harmlessByTool(review.harmless, verbose), MOST_TOOLS, verbose);
  const folded = [
    `<details><summary>Harmless changes, in ${count(harmless.length + hidden, "tool")}</summary>`,
    harmless
      .map(([tool, messages]) => `- ${codeSpan(tool)}: ${messages.map(inertMessage).join(" ")}`)
      .join("\n"),
    ...rest(hidden),
    "</details>",
  ];
  const converter = report.converter === "none" ? "" : ` Converter: ${codeSpan(report.converter)}.`;
  const blocks = [
    `## Wiretype: ${codeSpan(report.source)} against ${codeSpan(review.against)}`,
    `**${releaseLine(report, review)}** ${toolTally(report, review)}${converter}`,
    ...section("New faults that break callers", byCause(causes.breaking)),
    ...section("Breaking changes", oneByOne(changes.filter(isBreaking))),
    ...section("To look at", oneByOne(changes.filter((finding) => !isBreaking(finding)))),
    ...section(causes.breaking.length > 0 ? "Other new faults" : "New faults", byCause(causes.other)),
    ...section(
      "Fixed",
      quiet
        ? []
        : [
            fixedLines(review)
              .map((line) => `- ${inertMessage(line)}`)
              .join("\n"),
          ],
    ),
    ...(quiet || harmless.length === 0 ? [] : folded),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}
