import { codeSpan, inertMessage } from "./markdown-text.ts";
import { callLabel, changedTools, clientNames, groupsOf, subjectOf, summaryOf } from "./summary.ts";
import type { Report, ReportedFinding } from "./types.ts";

const LABELS = { error: "Error", warning: "Warning", info: "Note" };

/** For a pull request's comment or a job summary. */
export function markdownReport(report: Report): string {
  const item = (finding: ReportedFinding): string => {
    const { position, message, witness, link } = finding;
    const place = position ? ` (${codeSpan(`${report.file}:${position.line}`)})` : "";
    const call = witness ? `\n  - ${callLabel(finding)}: ${codeSpan(JSON.stringify(witness))}` : "";
    return `- ${codeSpan(subjectOf(finding))}${place}: ${inertMessage(message)}${link ? ` [Open in Wiretype](<${link}>)` : ""}${call}`;
  };
  const blocks = [
    `## Wiretype: ${codeSpan(report.source)}`,
    `${summaryOf(report)} Converter: ${codeSpan(report.converter)}.`,
    ...groupsOf(report.findings).flatMap((group) => [
      `### ${LABELS[group.severity]}: ${inertMessage(group.title)}`,
      `${codeSpan(group.rule)}${group.clients.length > 0 ? `, for ${clientNames(group)}` : ""}. ${inertMessage(group.advice)}`,
      group.findings.map(item).join("\n"),
    ]),
  ];
  const { review } = report;
  if (review?.fixed.length) blocks.push("### Fixed", review.fixed.map(item).join("\n"));
  if (review?.tools.length) {
    blocks.push(
      "### Tools",
      changedTools(review)
        .map(([label, names]) => `- ${label}: ${names.map(codeSpan).join(", ")}`)
        .join("\n"),
    );
  }
  return `${blocks.join("\n\n")}\n`;
}
