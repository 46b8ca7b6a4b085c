import { shareable } from "../findings/reproduction.ts";
import { githubReport } from "./github.ts";
import { jsonReport } from "./json.ts";
import { markdownReport, reviewMarkdown } from "./markdown.ts";
import { reviewText } from "./review-text.ts";
import { sarifReport } from "./sarif.ts";
import { textReport } from "./text.ts";
import type { Report, ReportFormat, TextStyle } from "./types.ts";

const FORMATTERS: Record<ReportFormat, (report: Report, style: TextStyle) => string> = {
  text: (report, style) =>
    report.review ? reviewText(report, report.review, style) : textReport(report, style),
  json: jsonReport,
  markdown: (report, style) =>
    report.review ? reviewMarkdown(report, report.review, style) : markdownReport(report, style),
  github: githubReport,
  sarif: sarifReport,
};

export function formatReport(format: ReportFormat, report: Report, style: TextStyle): string {
  return FORMATTERS[format](format === "text" || format === "json" ? report : forGitHub(report), style);
}

/** A comment or an annotation is public, and its paths start at the repository's root. */
function forGitHub(report: Report): Report {
  const { fromRoot = (path) => path } = report;
  const findings = report.findings.map(shareable).map(({ file, sourceEdit, ...finding }) => ({
    ...finding,
    ...(file && { file: fromRoot(file) }),
    ...(sourceEdit && { sourceEdit: { ...sourceEdit, file: fromRoot(sourceEdit.file) } }),
  }));
  const paths = [report.file, report.anchorFile, report.snapshotFile];
  const [file, anchorFile, snapshotFile] = paths.map((path) => path && fromRoot(path));
  return { ...report, findings, file, anchorFile, snapshotFile };
}
