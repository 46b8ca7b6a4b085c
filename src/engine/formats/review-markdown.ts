import type { Cause } from "../findings/causes.ts";
import { compareHarm } from "../findings/order.ts";
import { isBreaking } from "../findings/review/release.ts";
import { count } from "../text.ts";
import { causeSections, witnessItem } from "./markdown.ts";
import { codeSpan, inertMessage } from "./markdown-text.ts";
import {
  byTool,
  faultCauses,
  firstOf,
  fixedLines,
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

  const changeItem = (finding: ReportedFinding): string[] => {
    const location = locationOf(finding, report);
    const link = finding.link ? ` [Open in Wiretype](<${finding.link}>)` : "";
    return [
      `- ${inertMessage(finding.message)}${location ? ` (${codeSpan(location)})` : ""}${link}`,
      ...witnessItem(finding, verbose ? Infinity : LONGEST_WITNESS),
    ];
  };
  const oneByOne = (findings: ReportedFinding[]): string[] => {
    const wanted = findings.filter(({ severity }) => !quiet || severity === "error");
    const [shown, hidden] = firstOf(wanted.toSorted(compareHarm), MOST_CHANGES, verbose);
    const advice = [...new Set(shown.map((finding) => finding.advice))];
    return [
      ...byTool(shown).flatMap(([tool, own]) => [
        `**${codeSpan(tool)}**`,
        own.flatMap(changeItem).join("\n"),
      ]),
      ...rest(hidden),
      ...(advice.length === 1 ? [`**Change:** ${inertMessage(advice.join())}`] : []),
    ];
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
    ...section("Breaks callers", [...oneByOne(changes.filter(isBreaking)), ...byCause(causes.breaking)]),
    ...section("To look at", oneByOne(changes.filter((finding) => !isBreaking(finding)))),
    ...section("New faults", byCause(causes.other)),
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
