import { SEVERITY_NOUNS } from "../findings/order.ts";
import type { Cause } from "../report/causes.ts";
import { count, sentence, shorten } from "../text.ts";
import { codeSpan, inertMessage } from "./markdown-text.ts";
import {
  clientRows,
  locationOf,
  otherImpacts,
  shownCauses,
  shownOf,
  staleLines,
  subjectOf,
  summaryOf,
  witnessLabel,
} from "./summary.ts";
import type { Origin, Report, ReportedFinding, TextStyle } from "./types.ts";

const MOST_LOCATIONS = 5;
const LONGEST_WITNESS = 400;

type Findings = Origin & { findings: readonly ReportedFinding[] };

/** For a pull request's comment or a job summary. */
export function markdownReport(report: Report, style: TextStyle): string {
  const converter = report.converter === "none" ? "" : ` Converter: ${codeSpan(report.converter)}.`;
  const rows = style.quiet || report.tools === 0 ? [] : clientRows(report);
  const blocks = [
    `## Wiretype: ${codeSpan(report.source)}`,
    `**${report.verdict.text}** ${summaryOf(report)}${converter}`,
    rows.map(({ label, text }) => `- **${label}:** ${text}`).join("\n"),
    ...causeSections(report.causes, report, style),
    staleLines(report, style).map(inertMessage).join("\n- "),
  ];
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

export function causeSections(causes: readonly Cause[], report: Findings, style: TextStyle): string[] {
  return shownCauses(causes, style).flatMap((cause) => [
    `### ${sentence(SEVERITY_NOUNS[cause.severity]).replace(".", ":")} ${inertMessage(cause.message)}`,
    otherImpacts(cause),
    `**Change:** ${inertMessage(cause.advice)}`,
    (style.verbose ? everyFinding(cause, report) : mainFindings(cause, report)).join("\n"),
  ]);
}

function mainFindings(cause: Cause, report: Findings): string[] {
  const { lead, example, effects, others } = shownOf(cause, report.findings);
  const hidden = others.length - MOST_LOCATIONS;
  const locations = others.slice(0, MOST_LOCATIONS).map((other) => locationSpan(other, report));
  return [
    findingItem(lead, report),
    ...effects.map(({ message, rule }) => `  - ${inertMessage(message)} ${codeSpan(rule)}`),
    ...witnessItem(example, LONGEST_WITNESS),
    ...(locations.length > 0
      ? [`- Also ${locations.join(", ")}${hidden > 0 ? ` and ${count(hidden, "more location")}` : ""}`]
      : []),
  ];
}

function everyFinding(cause: Cause, report: Findings): string[] {
  const findings = cause.findings.map((index) => report.findings[index] as ReportedFinding);
  const evidence = new Map(findings.flatMap((each) => each.evidence.map((item) => [item.url, item])));
  return [
    ...findings.flatMap((finding) => [findingItem(finding, report), ...witnessItem(finding, Infinity)]),
    ...[...evidence.values()].map(
      ({ grade, versions, url }) => `- Evidence: [${grade}](<${url}>), ${inertMessage(versions)}`,
    ),
  ];
}

function locationSpan(finding: ReportedFinding, report: Origin): string {
  const location = locationOf(finding, report);
  return `${codeSpan(subjectOf(finding))}${location ? ` (${codeSpan(location)})` : ""}`;
}

function findingItem(finding: ReportedFinding, report: Origin): string {
  const link = finding.link ? ` [Open in Wiretype](<${finding.link}>)` : "";
  return `- ${locationSpan(finding, report)}: ${inertMessage(finding.message)} ${codeSpan(finding.rule)}${link}`;
}

export function witnessItem(finding: ReportedFinding | undefined, longest: number): string[] {
  if (!finding?.witness) return [];
  return [`  - ${witnessLabel(finding)}: ${codeSpan(shorten(JSON.stringify(finding.witness), longest))}`];
}
