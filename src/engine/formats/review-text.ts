import picocolors from "picocolors";
import { SEVERITY_NOUNS } from "../findings/order.ts";
import { isUnchecked } from "../findings/unchecked.ts";
import type { ReviewDetails, ReviewSection } from "../report/review-report.ts";
import { logRows } from "./log-rows.ts";
import { inertLine } from "./plain-text.ts";
import { type ShownChange, shownChanges, shownHarmless, truncate } from "./review-summary.ts";
import { exampleLines, locationOf, shownCauses } from "./summary.ts";
import { causeLines, indent, joinBlocks } from "./text-cause.ts";
import type { Report, TextStyle } from "./types.ts";

const MAX_CHANGES = 20;
const MAX_TOOLS = 10;
const MAX_EXAMPLE_LENGTH = 200;

/** A review for a terminal: the version bump, the breaking changes, then the harmless ones. */
export function reviewText(report: Report, review: ReviewDetails, style: TextStyle): string {
  const { verbose, quiet } = style;
  const colors = picocolors.createColors(style.color);
  const { bold, dim, red, yellow, blue, green, cyan } = colors;
  const paint = { error: red, warning: yellow, info: blue };
  // As `git diff --word-diff` marks them.
  const marks = {
    same: dim,
    removed: (text: string) => red(`[-${text}-]`),
    added: (text: string) => green(`{+${text}+}`),
  };
  const list = <T>(items: T[], limit: number, linesOf: (item: T) => string[]): string[] => {
    const [shown, more] = truncate(items, limit, style);
    return [...shown.flatMap(linesOf), ...(more ? [dim(`${more} \`--verbose\` lists them.`)] : [])];
  };

  const changeLines = ({ finding, likewise }: ShownChange): string[] => {
    const { severity, tool, message, rule, link } = finding;
    const call = exampleLines(finding, verbose ? Infinity : MAX_EXAMPLE_LENGTH);
    const advice = isUnchecked(finding) && finding.advice;
    const details = [...call, link, likewise, advice];
    const location = dim(inertLine(`[${rule}] ${locationOf(finding, report) ?? ""}`.trim()));
    return [
      `${paint[severity](bold(SEVERITY_NOUNS[severity]))} ${cyan(inertLine(`${tool || "catalog"}:`))} ${inertLine(message)} ${location}`,
      ...indent(details.flatMap((line) => (line ? dim(inertLine(line)) : []))),
    ];
  };
  const sectionLines = (section: ReviewSection): string[] => [
    ...shownCauses(section.causes, style).flatMap((cause) =>
      causeLines(cause, report, verbose ? "verbose" : cause.severity === "error" ? "full" : "brief", colors),
    ),
    ...list(shownChanges(section, report, style), MAX_CHANGES, changeLines),
  ];
  const block = (heading: string, lines: string[]): string[] =>
    lines.length > 0 ? [bold(heading), ...indent(lines)] : [];

  const sources = dim(inertLine(`(${report.source} against ${review.against})`));
  return joinBlocks([
    [
      `${bold(report.verdict.text)} ${sources}`,
      review.summary,
      ...logRows(report.log).map(({ label, text }) => dim(`${label}: ${text}`)),
    ],
    ...review.sections.map((section) => block(section.title, sectionLines(section))),
    block("Fixed", quiet ? [] : review.fixedCauses.map(({ text }) => green(inertLine(text)))),
    block(
      "Descriptions",
      list(quiet ? [] : review.descriptions, MAX_TOOLS, ({ tool, message, words = [] }) => [
        `${cyan(inertLine(tool))} ${inertLine(message)}`,
        `  ${words.map(({ text, kind }) => marks[kind ?? "same"](inertLine(text))).join("")}`,
      ]),
    ),
    block(
      "Harmless changes",
      list(shownHarmless(review, style), MAX_TOOLS, ({ tool, messages }) => [
        `${cyan(inertLine(tool))} ${inertLine(messages.join(" "))}`,
      ]),
    ),
  ]);
}
