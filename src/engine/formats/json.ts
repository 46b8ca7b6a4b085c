import { pick } from "../json/value.ts";
import { adviceText, countFixes } from "../report/advice.ts";
import type { Cause } from "../report/causes.ts";
import { inertLines } from "./plain-text.ts";
import type { Report, ReportedFinding, TextStyle } from "./types.ts";

/** Scripts rely on these members, so they are listed explicitly. */
const PUBLIC_MEMBERS = [
  "rule",
  "severity",
  "tool",
  "pointer",
  "client",
  "versions",
  "stage",
  "message",
  "witness",
  "count",
  "schema",
  "advice",
  "fix",
  "noFix",
  "idiom",
  "outcome",
  "certainty",
  "cause",
  "harm",
  "breaksCallers",
  "file",
  "position",
  "link",
] as const;

function publicFinding(finding: ReportedFinding): object {
  return pick({ ...finding, advice: adviceText(finding), count: finding.recorded?.count }, PUBLIC_MEMBERS);
}

function publicCause({ id, severity, harm, message, advice, fix, clients, findings, proof }: Cause): object {
  return { id, severity, harm, message, advice, fix, clients, findings, proof };
}

export function jsonReport(report: Report, { failing }: TextStyle): string {
  const { tools, cost, usability, optIn, findings, causes, baseline, review } = report;
  const json = {
    version: 1,
    tools,
    findings: findings.map(publicFinding),
    causes: causes.map(publicCause),
    failing,
    fixes: review ? undefined : countFixes(findings),
    usability: review ? undefined : usability,
    optIn,
    cost,
    log: report.log,
    insideUnseen: report.insideUnseen,
    baselined: baseline?.covered,
    stale: baseline?.stale,
    review: review && {
      tools: review.tools,
      fixed: review.fixed.map(publicFinding),
      harmless: review.harmless,
      release: review.release,
    },
  };
  return `${inertLines(JSON.stringify(json, null, 2))}\n`;
}
