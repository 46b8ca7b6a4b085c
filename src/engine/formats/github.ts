import { type Cause, groupCauses, lesserHurts } from "../findings/causes.ts";
import { compareFindings } from "../findings/order.ts";
import type { Severity } from "../findings/types.ts";
import { USABILITY_LABELS } from "../findings/usability.ts";
import { shorten } from "../text.ts";
import { inertLine } from "./plain-text.ts";
import { groupChanges, releaseLine, sectionsOf } from "./review-summary.ts";
import {
  clientLabels,
  locationOf,
  shownOf,
  staleLines,
  subjectOf,
  summaryOf,
  uncheckedClients,
  verdictLine,
  witnessLabel,
} from "./summary.ts";
import type { Report, ReportedFinding, TextStyle } from "./types.ts";

const COMMANDS = { error: "error", warning: "warning", info: "notice" };
/** Warnings past these are logged, so that they do not bury a pull request. */
const MOST_WARNINGS = 5;
const MOST_PLACES = 10;

const escapeData = (text: string): string => inertLine(text).replaceAll("%", "%25");
const escapeProperty = (text: string): string =>
  escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** Workflow commands, which GitHub Actions turns into annotations: one for each cause, the worst first. */
export function githubReport(report: Report, style: TextStyle): string {
  const { review } = report;
  if (!review)
    return logOf([
      ...usabilityLines(report),
      ...annotations(report, style),
      summaryOf(report, groupCauses(report.findings)),
      ...staleLines(report, style).map(logged),
    ]);
  // Each break is its own thing to change, on its own line.
  const { changes, faults } = sectionsOf(report);
  return logOf([
    releaseLine(report, review),
    ...groupChanges(changes, style.verbose).map(({ first, likewise }) =>
      annotateFinding({ ...first, message: `${first.message} ${likewise}`.trim() }, report),
    ),
    ...annotations({ ...report, findings: faults }, style),
  ]);
}

const logOf = (lines: string[]): string => `${lines.join("\n")}\n`;

function usabilityLines(report: Report): string[] {
  const unchecked = uncheckedClients(report.usability);
  return [
    verdictLine(report),
    ...report.usability.map(({ level, clients }) => `${USABILITY_LABELS[level]}: ${clientLabels(clients)}`),
    ...(unchecked.length > 0 ? [`Not checked: ${unchecked.join(", ")}`] : []),
  ];
}

function annotations(report: Report, { verbose, quiet }: TextStyle): string[] {
  const causes = groupCauses(report.findings);
  const of = (severity: Severity): Cause[] => causes.filter((cause) => cause.severity === severity);
  const warnings = quiet ? [] : of("warning");
  return verbose
    ? report.findings.toSorted(compareFindings).map((finding) => annotateFinding(finding, report))
    : [
        ...[...of("error"), ...warnings.slice(0, MOST_WARNINGS)].map((cause) => annotateCause(cause, report)),
        ...warnings.slice(MOST_WARNINGS).map(({ message }) => `Warning: ${logged(message)}`),
      ];
}

/** The runner also takes `##[command]` anywhere in a line. */
const logged = (text: string): string => inertLine(text).replaceAll("##[", "## [");

function annotateCause(cause: Cause, report: Report): string {
  const { lead, proof, effects, others } = shownOf(cause, report.findings);
  const places = others
    .slice(0, MOST_PLACES)
    .map((other) =>
      other.file
        ? locationOf(other, report)
        : `${shorten(other.tool)} ${other.position ? `(line ${other.position.line})` : other.pointer}`,
    );
  const hidden = others.length - places.length;
  return annotation(cause.severity, lead, report, [
    `${cause.message} ${lesserHurts(cause)}`.trim(),
    `${subjectOf(lead)}: ${lead.message}`,
    ...effects.map(({ message }) => message),
    `Change: ${cause.advice}`,
    ...proofLines(proof ?? lead),
    ...(places.length > 0 ? [`Also at ${places.join(", ")}${hidden > 0 ? ` and ${hidden} more` : ""}`] : []),
  ]);
}

function annotateFinding(finding: ReportedFinding, report: Report): string {
  const lines = [`${subjectOf(finding)}: ${finding.message}`, finding.advice, ...proofLines(finding)];
  return annotation(finding.severity, finding, report, lines);
}

function proofLines(finding: ReportedFinding): string[] {
  const { witness, link } = finding;
  return [
    ...(witness ? [`${witnessLabel(finding)}: ${JSON.stringify(witness)}`] : []),
    ...(link ? [link] : []),
  ];
}

function annotation(
  severity: Severity,
  { rule, file, position }: ReportedFinding,
  report: Report,
  lines: string[],
): string {
  const properties = Object.entries({
    file: file ?? report.file,
    line: position?.line,
    col: position?.column,
    title: rule,
  })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  return `::${COMMANDS[severity]} ${properties.join(",")}::${lines.map(escapeData).join("%0A")}`;
}
