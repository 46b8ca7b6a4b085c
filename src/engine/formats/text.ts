import picocolors from "picocolors";
import { inertLine } from "./plain-text.ts";
import { callLabel, changedTools, clientNames, groupsOf, subjectOf, summaryOf } from "./summary.ts";
import type { Report, ReportedFinding, TextStyle } from "./types.ts";

const SHOWN_PER_RULE = { error: 10, warning: 3, info: 1 };
const LONGEST_CALL = 300;

/** For a terminal: grouped by rule, worst first, with the summary last, where the eye lands. */
export function textReport(report: Report, { color, verbose }: TextStyle): string {
  const { bold, dim, red, yellow, blue, green, cyan } = picocolors.createColors(color);
  const paint = { error: red, warning: yellow, info: blue };
  const findingLines = (finding: ReportedFinding): string[] => {
    const { position, message, witness, link } = finding;
    const place = position ? `  ${dim(inertLine(`${report.file}:${position.line}:${position.column}`))}` : "";
    const call = witness && inertLine(JSON.stringify(witness));
    const shownCall =
      call && !verbose && call.length > LONGEST_CALL ? `${call.slice(0, LONGEST_CALL)}…` : call;
    return [
      `  ${cyan(inertLine(subjectOf(finding)))}${place}`,
      `    ${inertLine(message)}`,
      ...(shownCall ? [dim(`    ${callLabel(finding)}: ${shownCall}`)] : []),
      ...(link ? [dim(`    ${link}`)] : []),
    ];
  };

  const blocks = groupsOf(report.findings).map((group) => {
    const { severity, title, rule, advice, findings } = group;
    const shown = verbose ? findings : findings.slice(0, SHOWN_PER_RULE[severity]);
    const hidden = findings.length - shown.length;
    return [
      `${paint[severity](bold(severity))} ${bold(inertLine(title))} ${dim(`[${rule}]`)}`,
      ...(group.clients.length > 1 ? [dim(`  For ${clientNames(group)}`)] : []),
      ...shown.flatMap(findingLines),
      ...(hidden > 0 ? [dim(`  … and ${hidden} more (--verbose lists them)`)] : []),
      `  ${bold("Advice:")} ${inertLine(advice)}`,
    ];
  });
  if (report.review) {
    blocks.push(
      report.review.fixed.map(
        (finding) => `${green("fixed")} ${inertLine(`${subjectOf(finding)}: ${finding.message}`)}`,
      ),
      changedTools(report.review).map(
        ([label, names]) => `${bold(`${label}:`)} ${inertLine(names.join(", "))}`,
      ),
    );
  }
  blocks.push([
    `${bold(summaryOf(report))} ${dim(inertLine(`(${report.source}, converter ${report.converter})`))}`,
  ]);
  return `${blocks
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join("\n"))
    .join("\n\n")}\n`;
}
