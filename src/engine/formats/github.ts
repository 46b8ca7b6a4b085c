import { compareFindings } from "../findings/order.ts";
import type { Cause } from "../report/causes.ts";
import { shorten } from "../text.ts";
import { logRows } from "./log-rows.ts";
import { inertLine } from "./plain-text.ts";
import { shownChanges } from "./review-summary.ts";
import {
  adviceLines,
  clientRows,
  exampleLines,
  fixSummary,
  locationOf,
  mergeClients,
  otherImpacts,
  shownCauses,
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
  const { review, insideUnseen, tools } = report;
  const rows = review || tools === 0 ? [] : clientRows(report);
  const counts = `${summaryOf(report)} ${logged(fixSummary(report))}`.trim();
  const lines = [
    report.verdict.text,
    ...(insideUnseen ? [`::warning title=Checked from outside::${escapeData(insideUnseen)}`] : []),
    ...rows.map(({ label, text }) => `${label}: ${text}`),
    ...logRows(report.log).map(({ label, text }) => `${label}: ${logged(text)}`),
    ...annotations(report, style),
    ...(review ? [] : [counts, ...staleLines(report, style).map(logged)]),
  ];
  return `${lines.join("\n")}\n`;
}

function annotations(report: Report, style: TextStyle): string[] {
  if (style.verbose)
    return mergeClients(report.findings.toSorted(compareFindings)).map((each) => annotation(each, report));
  const sections = report.review?.sections;
  const changes = sections?.flatMap((section) => shownChanges(section, report, style)) ?? [];
  const causes = shownCauses(sections?.flatMap((section) => section.causes) ?? report.causes, style);
  const flood = causes.filter(({ severity }) => severity !== "error").slice(MAX_WARNINGS);
  return [
    ...changes.map(({ finding, likewise }) =>
      annotation({ ...finding, message: `${finding.message} ${likewise}`.trim() }, report),
    ),
    ...causes.filter((cause) => !flood.includes(cause)).map((cause) => annotateCause(cause, report)),
    ...flood.map(
      ({ severity, message }) => `${severity === "info" ? "Note" : "Warning"}: ${logged(message)}`,
    ),
  ];
}

/** Escapes text for the log. GitHub's runner would execute `##[command]` anywhere in a line. */
const logged = (text: string): string => inertLine(text).replaceAll("##[", "## [");

function annotateCause(cause: Cause, report: Report): string {
  const { lead, example, effects, others } = shownOf(cause, report.findings);
  const inCatalog = ({ tool, position, pointer }: ReportedFinding): string =>
    `${shorten(tool)} ${position ? `(line ${position.line})` : pointer}`;
  const locations = others
    .slice(0, MAX_LOCATIONS)
    .map((other) => (other.file ? locationOf(other, report) : inCatalog(other)));
  const hidden = others.length - locations.length;
  const rest = hidden > 0 ? ` and ${hidden} more` : "";
  return annotation({ ...lead, severity: cause.severity }, report, [
    `${cause.message} ${otherImpacts(cause)}`.trim(),
    ...findingLines(lead, effects, example),
    ...(locations.length > 0 ? [`Also at ${locations.join(", ")}${rest}`] : []),
  ]);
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

function annotation(finding: ReportedFinding, report: Report, lines = findingLines(finding)): string {
  const { severity, rule, file = report.file ?? report.snapshotFile, position } = finding;
  const properties = Object.entries({ file, line: position?.line, col: position?.column, title: rule })
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
  return `::${COMMANDS[severity]} ${properties.join(",")}::${lines.map(escapeData).join("%0A")}`;
}
