import { CAUSES } from "../causes/index.ts";
import { chosenClient } from "../findings/identity.ts";
import { compareFindings } from "../findings/order.ts";
import { groupBy } from "../lists.ts";
import { count, hashText, sentence, withCommas } from "../text.ts";
import { inertLine, inertLines } from "./plain-text.ts";
import { shownAdvice, subjectOf } from "./summary.ts";
import type { Report, ReportedFinding } from "./types.ts";

const MAX_RESULTS = 25_000;
const LEVELS = { error: "error", warning: "warning", info: "note" };

/** In a SARIF message, square brackets make a link and braces a placeholder. */
const messageText = (text: string): string =>
  inertLine(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");

/** A SARIF 2.1.0 log. GitHub's code scanning limits the number of results, so the worst go first. */
export function sarifReport(report: Report): string {
  const findings = report.findings.toSorted(compareFindings).slice(0, MAX_RESULTS);
  const leftOut = report.findings.length - findings.length;
  const text = `The ${count(leftOut, "mildest finding")} did not fit GitHub's limit of ${withCommas(MAX_RESULTS)} results.`;
  const notice = {
    executionSuccessful: true,
    toolExecutionNotifications: [{ level: "warning", message: { text } }],
  };
  const invocations = leftOut > 0 ? [notice] : undefined;
  const rules = [...groupBy(findings, ({ rule }) => rule).values()];
  const ruleIndexes = new Map(rules.map(([{ rule }], index) => [rule, index]));
  const seen = new Map<string, number>();
  const result = (finding: ReportedFinding): object => {
    const { rule, severity, message, tool, schema, pointer, client, versions, witness, link, fix } = finding;
    const { label, text: advice, change } = shownAdvice(finding);
    const diff = change ? ` Before: ${change.before} After: ${change.after}` : "";
    const location = JSON.stringify([tool, schema, pointer, chosenClient(finding)]);
    // The location in the schema is hashed, not its line, so an alert survives the file's reformatting.
    const hash = hashText(rule + location);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return {
      ruleId: rule,
      ruleIndex: ruleIndexes.get(rule),
      level: LEVELS[severity],
      message: {
        text:
          messageText(`${subjectOf(finding)}: ${message} ${label}: ${advice}${diff}`) +
          (link ? ` [Open in Wiretype](${link})` : ""),
      },
      locations: [
        {
          physicalLocation: physicalLocation(finding, report),
          logicalLocations: [{ fullyQualifiedName: subjectOf(finding) }],
        },
      ],
      fixes: sarifFixes(finding),
      partialFingerprints: {
        primaryLocationLineHash: `${hash}:${seen.get(hash)}`,
        "wiretypeFinding/v1": location,
      },
      properties: { tool, pointer, client, versions, witness, fix },
    };
  };
  const driver = { name: "Wiretype", version: report.wiretypeVersion, rules: rules.map(descriptor) };
  const properties = report.log && { log: report.log };
  const results = findings.map(result);
  const log = {
    $schema: "https://json.schemastore.org/sarif-2.1.0.json",
    version: "2.1.0",
    runs: [{ tool: { driver }, invocations, columnKind: "utf16CodeUnits", results, properties }],
  };
  return `${inertLines(JSON.stringify(log, null, 2))}\n`;
}

const artifactAt = (path: string): object => ({ uri: path.split("/").map(encodeURIComponent).join("/") });

function sarifFixes({ sourceEdit: edit, advice }: ReportedFinding): object[] | undefined {
  if (!edit) return undefined;
  const replacements = edit.replacements.map(({ start, end, text }) => ({
    // A byte order mark is not a character of the file.
    deletedRegion: { charOffset: start - Number(edit.text.startsWith("\uFEFF")), charLength: end - start },
    insertedContent: { text },
  }));
  const description = { text: messageText(`${edit.isSafe ? "Safe" : "Unsafe"} fix, not tried: ${advice}`) };
  return [{ description, artifactChanges: [{ artifactLocation: artifactAt(edit.file), replacements }] }];
}

/** Code scanning rejects a result without a file and a region. */
function physicalLocation({ file, position }: ReportedFinding, report: Report): object {
  const path = file ?? report.file ?? report.anchorFile ?? report.source;
  const { line, column } = position ?? { line: 1, column: 1 };
  return {
    artifactLocation: artifactAt(path),
    region: { startLine: line, startColumn: column, endLine: line, endColumn: column + 1 },
  };
}

function descriptor([first, ...others]: [ReportedFinding, ...ReportedFinding[]]): object {
  const { rule, severity, cause, title, evidence } = first;
  const isShared = others.every((each) => each.advice === first.advice);
  const advice = isShared ? first.advice : "Each result's message has its own advice.";
  const texts = new Set([title, CAUSES[cause].title].map(sentence));
  return {
    id: rule,
    shortDescription: { text: messageText(title) },
    fullDescription: { text: messageText([...texts, advice].join(" ")) },
    defaultConfiguration: { level: LEVELS[severity] },
    help: { text: messageText(advice) },
    helpUri: evidence.find(({ url }) => url.startsWith("https://"))?.url,
  };
}
