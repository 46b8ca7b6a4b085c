import { type Cause, groupCauses, lesserHurts } from "../findings/causes.ts";
import { USABILITY_LABELS } from "../findings/usability.ts";
import { count, sentence, shorten } from "../text.ts";
import { codeSpan, inertMessage } from "./markdown-text.ts";
import {
  clientLabels,
  locationOf,
  SEVERITY_NOUNS,
  shownOf,
  staleLines,
  subjectOf,
  summaryOf,
  uncheckedClients,
  verdictLine,
  witnessLabel,
} from "./summary.ts";
import type { Report, ReportedFinding, TextStyle } from "./types.ts";

const MOST_PLACES = 5;
const LONGEST_WITNESS = 400;

/** For a pull request's comment or a job summary. */
export function markdownReport(report: Report, style: TextStyle): string {
  const causes = groupCauses(report.findings);
  const converter = report.converter === "none" ? "" : ` Converter: ${codeSpan(report.converter)}.`;
  const blocks = [
    `## Wiretype: ${codeSpan(report.source)}`,
    `**${verdictLine(report)}** ${summaryOf(report, causes)}${converter}`,
    ...(style.quiet ? [] : [usabilityList(report)]),
    ...causeSections(causes, report, style),
  ];
  blocks.push(staleLines(report, style).map(inertMessage).join("\n- "));
  return `${blocks.filter(Boolean).join("\n\n")}\n`;
}

function usabilityList({ usability }: Report): string {
  const unchecked = uncheckedClients(usability);
  return [
    ...usability.map(
      ({ level, clients, reason }) =>
        `- **${USABILITY_LABELS[level]}:** ${clientLabels(clients)}${reason && ` (${reason})`}`,
    ),
    ...(unchecked.length > 0 ? [`- **Not checked:** ${unchecked.map(codeSpan).join(", ")}`] : []),
  ].join("\n");
}

/** A section for each error and warning, and one list of the notes. */
export function causeSections(
  causes: readonly Cause[],
  report: Report,
  { verbose, quiet }: TextStyle,
): string[] {
  const told = causes.filter(({ severity }) =>
    quiet ? severity === "error" : verbose || severity !== "info",
  );
  const notes = quiet ? [] : causes.filter((cause) => !told.includes(cause) && !cause.isNegligible);
  return [
    ...told.flatMap((cause) => [
      `### ${sentence(SEVERITY_NOUNS[cause.severity]).replace(".", ":")} ${inertMessage(cause.message)}`,
      lesserHurts(cause),
      `**Change:** ${inertMessage(cause.advice)}`,
      (verbose ? everyFinding(cause, report) : tellingFindings(cause, report)).join("\n"),
    ]),
    ...(notes.length > 0
      ? ["### Notes", notes.map(({ message }) => `- ${inertMessage(message)}`).join("\n")]
      : []),
  ];
}

function tellingFindings(cause: Cause, report: Report): string[] {
  const { lead, proof, effects, others } = shownOf(cause, report.findings);
  const hidden = others.length - MOST_PLACES;
  const places = others.slice(0, MOST_PLACES).map((other) => placeOf(other, report));
  return [
    findingItem(lead, report),
    ...effects.map(({ message, rule }) => `  - ${inertMessage(message)} ${codeSpan(rule)}`),
    ...witnessItem(proof, LONGEST_WITNESS),
    ...(places.length > 0
      ? [`- Also ${places.join(", ")}${hidden > 0 ? ` and ${count(hidden, "more place")}` : ""}`]
      : []),
  ];
}

function everyFinding(cause: Cause, report: Report): string[] {
  const findings = cause.findings.map((index) => report.findings[index] as ReportedFinding);
  const evidence = new Map(findings.flatMap((each) => each.evidence.map((item) => [item.url, item])));
  return [
    ...findings.flatMap((finding) => [findingItem(finding, report), ...witnessItem(finding, Infinity)]),
    ...[...evidence.values()].map(
      ({ grade, versions, url }) => `- Evidence: [${grade}](<${url}>), ${inertMessage(versions)}`,
    ),
  ];
}

export function placeOf(finding: ReportedFinding, report: Report): string {
  const location = locationOf(finding, report);
  return `${codeSpan(subjectOf(finding))}${location ? ` (${codeSpan(location)})` : ""}`;
}

export function findingItem(finding: ReportedFinding, report: Report): string {
  const link = finding.link ? ` [Open in Wiretype](<${finding.link}>)` : "";
  return `- ${placeOf(finding, report)}: ${inertMessage(finding.message)} ${codeSpan(finding.rule)}${link}`;
}

export function witnessItem(finding: ReportedFinding | undefined, longest: number): string[] {
  if (!finding?.witness) return [];
  return [`  - ${witnessLabel(finding)}: ${codeSpan(shorten(JSON.stringify(finding.witness), longest))}`];
}
