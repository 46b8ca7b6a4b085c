import type { Colors } from "picocolors/types";
import { type Cause, lesserHurts } from "../findings/causes.ts";
import { count, shorten } from "../text.ts";
import { inertLine } from "./plain-text.ts";
import { locationOf, SEVERITY_NOUNS, shownOf, subjectOf, witnessLabel } from "./summary.ts";
import type { Report, ReportedFinding } from "./types.ts";

const LONGEST_WITNESS = 200;
const MOST_EFFECTS = 3;
const MOST_TOOLS = 3;

/** How much of a cause is told: its first line, one place and the advice too, its proof and effects too, or all. */
export type Detail = "line" | "brief" | "full" | "verbose";

/** One cause, for a terminal. */
export function causeLines(cause: Cause, report: Report, detail: Detail, colors: Colors): string[] {
  const { bold, dim, red, yellow, blue, cyan } = colors;
  const paint = { error: red, warning: yellow, info: blue }[cause.severity];
  const { lead, proof, effects, others } = shownOf(cause, report.findings);
  const place = (finding: ReportedFinding): string =>
    `${cyan(inertLine(subjectOf(finding)))} ${dim(inertLine(locationOf(finding, report) ?? ""))}`.trimEnd();
  const told = ({ message, rule }: ReportedFinding): string => `${inertLine(message)} ${dim(`[${rule}]`)}`;
  const witness = (finding: ReportedFinding | undefined, longest: number): string[] =>
    finding?.witness
      ? [dim(`${witnessLabel(finding)}: ${inertLine(shorten(JSON.stringify(finding.witness), longest))}`)]
      : [];
  const link = (finding: ReportedFinding): string[] => (finding.link ? [dim(finding.link)] : []);

  const heading = `${paint(bold(SEVERITY_NOUNS[cause.severity]))} ${bold(inertLine(cause.message))}`;
  if (detail === "line") return [`${heading} ${dim(`[${lead.rule}]`)}`];
  const change = `${bold("Change:")} ${inertLine(cause.advice)}`;
  if (detail === "brief") return [heading, ...indent([place(lead), told(lead), ...link(lead), change])];
  if (detail === "verbose") {
    const findings = cause.findings.map((index) => report.findings[index] as ReportedFinding);
    const rules = [...new Map(findings.map((finding) => [finding.rule, finding])).values()];
    const each = findings.flatMap((finding) => [
      `${place(finding)} ${dim(SEVERITY_NOUNS[finding.severity])}`,
      ...indent([told(finding), ...witness(finding, Infinity), ...link(finding)]),
    ]);
    const evidence = rules.flatMap(({ rule, advice, evidence }) => [
      `${dim(`[${rule}]`)} ${inertLine(advice)}`,
      ...indent(evidence.map(({ grade, versions, url }) => dim(`${grade}, ${versions}: ${url}`))),
    ]);
    return [heading, ...indent([change, ...each, ...evidence])];
  }
  return [
    heading,
    ...indent([
      ...(cause.hurts.length > 1 ? [lesserHurts(cause)] : []),
      place(lead),
      told(lead),
      ...effects.slice(0, MOST_EFFECTS).map((effect) => `${dim("↳")} ${told(effect)}`),
      ...witness(proof, LONGEST_WITNESS),
      ...link(proof ?? lead),
      ...(others.length > 0 ? [dim(inertLine(otherPlaces(others)))] : []),
      change,
    ]),
  ];
}

function otherPlaces(others: readonly ReportedFinding[]): string {
  const tools = [...new Set(others.map(({ tool }) => shorten(tool) || "the catalog"))];
  const rest = tools.length > MOST_TOOLS ? ` and ${count(tools.length - MOST_TOOLS, "more tool")}` : "";
  return `Also at ${count(others.length, "more place")}, in ${tools.slice(0, MOST_TOOLS).join(", ")}${rest}.`;
}

function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}
