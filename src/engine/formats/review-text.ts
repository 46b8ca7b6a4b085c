import picocolors from "picocolors";
import { SEVERITY_NOUNS } from "../findings/order.ts";
import { isBreaking } from "../findings/review/release.ts";
import type { Cause } from "../report/causes.ts";
import { shorten } from "../text.ts";
import { inertLine } from "./plain-text.ts";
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
import { locationOf, witnessLabel } from "./summary.ts";
import { causeLines } from "./text-cause.ts";
import type { Report, ReportedFinding, ReviewSummary, TextStyle } from "./types.ts";

const MOST_CHANGES = 20;
const MOST_TOOLS = 10;
const LONGEST_WITNESS = 200;

/** For a terminal: the size of the release, what it breaks, and then what it only changes. */
export function reviewText(
  report: Report,
  review: ReviewSummary,
  { color, verbose, quiet }: TextStyle,
): string {
  const colors = picocolors.createColors(color);
  const { bold, dim, red, yellow, blue, green, cyan } = colors;
  const paint = { error: red, warning: yellow, info: blue };
  const indent = (lines: string[]): string[] => lines.map((line) => `  ${line}`);
  const rest = (hidden: number): string[] =>
    hidden > 0 ? [dim(`… and ${hidden} more (--verbose lists them)`)] : [];
  const isShown = ({ severity }: ReportedFinding | Cause): boolean => !quiet || severity === "error";
  const { changes, faults } = sectionsOf(report);

  const changeLines = ({ first, likewise }: ChangeGroup): string[] => {
    const { severity, tool, message, rule, witness, link } = first;
    const call = witness && shorten(JSON.stringify(witness), verbose ? Infinity : LONGEST_WITNESS);
    const details = [call && `${witnessLabel(first)}: ${call}`, link, likewise];
    const place = dim(inertLine(`[${rule}] ${locationOf(first, report) ?? ""}`.trim()));
    return [
      `${paint[severity](bold(SEVERITY_NOUNS[severity]))} ${cyan(inertLine(`${tool}:`))} ${inertLine(message)} ${place}`,
      ...indent(details.flatMap((line) => (line ? dim(inertLine(line)) : []))),
    ];
  };
  const oneByOne = (findings: ReportedFinding[]): string[] => {
    const [shown, hidden] = firstOf(groupChanges(findings.filter(isShown), verbose), MOST_CHANGES, verbose);
    return [...shown.flatMap(changeLines), ...rest(hidden)];
  };
  const byCause = (causes: Cause[]): string[] =>
    causes.filter(isShown).flatMap((cause) => {
      const detail = cause.severity === "error" ? "full" : "brief";
      return causeLines(cause, { ...report, findings: faults }, verbose ? "verbose" : detail, colors);
    });

  const causes = faultCauses(faults);
  const [harmless, hidden] = firstOf(harmlessByTool(review.harmless, verbose), MOST_TOOLS, verbose);
  const harmlessLines = harmless.map(
    ([tool, messages]) => `${cyan(inertLine(tool))} ${inertLine(messages.join(" "))}`,
  );
  const sections: [heading: string, lines: string[]][] = [
    ["Breaks callers", [...byCause(causes.breaking), ...oneByOne(changes.filter(isBreaking))]],
    ["To look at", oneByOne(changes.filter((finding) => !isBreaking(finding)))],
    ["New faults", byCause(causes.other)],
    ["Fixed", quiet ? [] : fixedLines(review).map((line) => green(inertLine(line)))],
    ["Harmless", quiet ? [] : [...harmlessLines, ...rest(hidden)]],
  ];
  const blocks = [
    [
      `${bold(releaseLine(report, review))} ${dim(inertLine(`(${report.source} against ${review.against})`))}`,
      toolTally(report, review),
    ],
    ...sections.flatMap(([heading, lines]) => (lines.length > 0 ? [[bold(heading), ...indent(lines)]] : [])),
  ];
  return `${blocks.map((lines) => lines.join("\n")).join("\n\n")}\n`;
}
