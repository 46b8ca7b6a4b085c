import { compareFindings } from "../findings/order.ts";
import type { Severity } from "../findings/types.ts";
import type { Cause } from "../report/causes.ts";
import { shorten } from "../text.ts";
import { inertLine } from "./plain-text.ts";
import { shownChanges } from "./review-summary.ts";
import {
  adviceLines,
  clientRows,
  exampleLines,
  fixSummary,
  locationOf,
  otherImpacts,
  shownOf,
  staleLines,
  subjectOf,
  summaryOf,
} from "./summary.ts";
import type { Report, ReportedFinding, TextStyle } from "./types.ts";

const COMMANDS = { error: "error", warning: "warning", info: "notice" };
/** Further warnings go to the log and not into annotations, so that they do not flood a pull request. */
const MAX_WARNINGS = 5;
const MAX_LOCATIONS = 10;

const escapeData = (text: string): string => inertLine(text).replaceAll("%", "%25");
const escapeProperty = (text: string): string =>
  escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** Workflow commands, which GitHub Actions turns into annotations: one for each cause, the worst first. */
export function githubReport(report: Report, style: TextStyle): string {
  const { review, insideUnseen } = report;
  const fallback = insideUnseen ? [`::warning title=Checked from outside::${escapeData(insideUnseen)}`] : [];
  if (!review)
    return logOf([
      report.verdict.text,
      ...fallback,
      ...(report.tools > 0 ? clientRows(report) : []).map(({ label, text }) => `${label}: ${text}`),
      ...annotations(report, style),
      `${summaryOf(report)} ${logged(fixSummary(report))}`.trim(),
      ...staleLines(report, style).map(logged),
    ]);
  const changes = review.sections.flatMap((section) => shownChanges(section, report, style));
  const causes = review.sections.flatMap((section) => section.causes);
  return logOf([
    report.verdict.text,
    ...fallback,
    // With `verbose`, `annotations` gives every finding.
    ...(style.verbose ? [] : changes).map(({ finding, likewise }) =>
      annotateFinding({ ...finding, message: `${finding.message} ${likewise}`.trim() }, report),
    ),
    ...annotations({ ...report, causes }, style),
  ]);
}

const logOf = (lines: string[]): string => `${lines.join("\n")}\n`;

function annotations(report: Report, { verbose, quiet }: TextStyle): string[] {
  const of = (severity: Severity): Cause[] => report.causes.filter((cause) => cause.severity === severity);
  const warnings = quiet ? [] : of("warning");
  return verbose
    ? report.findings.toSorted(compareFindings).map((finding) => annotateFinding(finding, report))
    : [
        ...[...of("error"), ...warnings.slice(0, MAX_WARNINGS)].map((cause) => annotateCause(cause, report)),
        ...warnings.slice(MAX_WARNINGS).map(({ message }) => `Warning: ${logged(message)}`),
      ];
}

/** Escapes text for the log. GitHub's runner would execute `##[command]` anywhere in a line. */
const logged = (text: string): string => inertLine(text).replaceAll("##[", "## [");

function annotateCause(cause: Cause, report: Report): string {
  const { lead, example, effects, others } = shownOf(cause, report.findings);
  const locations = others
    .slice(0, MAX_LOCATIONS)
    .map((other) =>
      other.file
        ? locationOf(other, report)
        : `${shorten(other.tool)} ${other.position ? `(line ${other.position.line})` : other.pointer}`,
    );
  const hidden = others.length - locations.length;
  const rest = hidden > 0 ? ` and ${hidden} more` : "";
  return annotation(cause.severity, lead, report, [
    `${cause.message} ${otherImpacts(cause)}`.trim(),
    ...findingLines(lead, effects, example),
    ...(locations.length > 0 ? [`Also at ${locations.join(", ")}${rest}`] : []),
  ]);
}

function annotateFinding(finding: ReportedFinding, report: Report): string {
  return annotation(finding.severity, finding, report, findingLines(finding));
}

function findingLines(lead: ReportedFinding, effects: ReportedFinding[] = [], example = lead): string[] {
  const [label, advice, ...diff] = adviceLines(lead);
  return [
    `${subjectOf(lead)}: ${lead.message}`,
    ...effects.map(({ message }) => message),
    `${label} ${advice}`,
    ...diff,
    ...exampleLines(example),
    ...(example.link ? [example.link] : []),
  ];
}

function annotation(severity: Severity, finding: ReportedFinding, report: Report, lines: string[]): string {
  const { rule, file = report.file ?? report.snapshotFile, position } = finding;
  const properties = Object.entries({ file, line: position?.line, col: position?.column, title: rule })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  return `::${COMMANDS[severity]} ${properties.join(",")}::${lines.map(escapeData).join("%0A")}`;
}
