import { compareFindings } from "../findings/group.ts";
import { inertLine } from "./plain-text.ts";
import { subjectOf, summaryOf } from "./summary.ts";
import type { Report, ReportedFinding } from "./types.ts";

const COMMANDS = { error: "error", warning: "warning", info: "notice" };

const escapeData = (text: string): string => inertLine(text).replaceAll("%", "%25");
const escapeProperty = (text: string): string =>
  escapeData(text).replaceAll(":", "%3A").replaceAll(",", "%2C");

/** Workflow commands, which GitHub Actions turns into annotations. It shows only the first few, so the worst go first. */
export function githubReport(report: Report): string {
  const lines = report.findings.toSorted(compareFindings).map((finding) => {
    const { severity, rule, position } = finding;
    const properties = Object.entries({
      file: report.file,
      line: position?.line,
      col: position?.column,
      title: rule,
    })
      .filter(([, value]) => value !== undefined)
      .map(([name, value]) => `${name}=${escapeProperty(String(value))}`);
    return `::${COMMANDS[severity]} ${properties.join(",")}::${detailLines(finding).map(escapeData).join("%0A")}`;
  });
  return `${[...lines, summaryOf(report)].join("\n")}\n`;
}

function detailLines(finding: ReportedFinding): string[] {
  const { message, advice, witness, link } = finding;
  const lines = [
    `${subjectOf(finding)}: ${message}`,
    advice,
    witness && `Call: ${JSON.stringify(witness)}`,
    link,
  ];
  return lines.filter((line): line is string => Boolean(line));
}
