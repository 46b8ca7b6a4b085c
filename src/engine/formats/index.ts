import { githubReport } from "./github.ts";
import { jsonReport } from "./json.ts";
import { markdownReport } from "./markdown.ts";
import { sarifReport } from "./sarif.ts";
import { textReport } from "./text.ts";
import type { Report, ReportFormat, TextStyle } from "./types.ts";

const FORMATTERS: Record<ReportFormat, (report: Report, style: TextStyle) => string> = {
  text: textReport,
  json: jsonReport,
  markdown: markdownReport,
  github: githubReport,
  sarif: sarifReport,
};

export function formatReport(format: ReportFormat, report: Report, style: TextStyle): string {
  return FORMATTERS[format](report, style);
}
