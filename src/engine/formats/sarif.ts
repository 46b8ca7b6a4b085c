import { inertLine, inertLines } from "./plain-text.ts";
import { subjectOf } from "./summary.ts";
import type { Report, ReportedFinding } from "./types.ts";

const LEVELS = { error: "error", warning: "warning", info: "note" };

/** In a SARIF message, square brackets make a link. */
const messageText = (text: string): string => inertLine(text).replace(/[\\[\]]/g, "\\$&");

/** SARIF 2.1.0, for code scanning. */
export function sarifReport({ findings, file, source, wiretypeVersion }: Report): string {
  const rules = [...new Map(findings.map((finding) => [finding.rule, finding])).values()];
  // Code scanning refuses a result with no file, so a live server is given its name as one.
  const uri = (file ?? source).split("/").map(encodeURIComponent).join("/");
  const result = (finding: ReportedFinding): object => {
    const { rule, severity, message, tool, schema, pointer, client, witness, position, link } = finding;
    const region = position && { startLine: position.line, startColumn: position.column };
    return {
      ruleId: rule,
      ruleIndex: rules.findIndex((each) => each.rule === rule),
      level: LEVELS[severity],
      message: {
        text: messageText(`${subjectOf(finding)}: ${message}`) + (link ? ` [Open in Wiretype](${link})` : ""),
      },
      locations: [
        {
          physicalLocation: { artifactLocation: { uri }, region },
          logicalLocations: [{ fullyQualifiedName: subjectOf(finding) }],
        },
      ],
      partialFingerprints: { "wiretypeFinding/v1": JSON.stringify([tool, schema, pointer, client]) },
      properties: { tool, pointer, client, witness },
    };
  };
  const driver = {
    name: "Wiretype",
    version: wiretypeVersion,
    rules: rules.map(({ rule, title, advice, evidence }) => ({
      id: rule,
      shortDescription: { text: title },
      help: { text: advice },
      helpUri: evidence.find(({ url }) => url.startsWith("https://"))?.url,
    })),
  };
  const log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, columnKind: "utf16CodeUnits", results: findings.map(result) }],
  };
  return `${inertLines(JSON.stringify(log, null, 2))}\n`;
}
