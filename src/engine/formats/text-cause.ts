import type { Colors } from "picocolors/types";
import type { Position } from "../catalog/types.ts";
import { SEVERITY_NOUNS } from "../findings/order.ts";
import { groupBy, uniqueBy } from "../lists.ts";
import { adviceText } from "../report/advice.ts";
import type { Cause } from "../report/causes.ts";
import { count, joinWords, shorten } from "../text.ts";
import { inertLine } from "./plain-text.ts";
import { adviceLines, exampleLines, locationOf, otherImpacts, shownOf, subjectOf } from "./summary.ts";
import type { Report, ReportedFinding } from "./types.ts";

const MAX_EXAMPLE_LENGTH = 200;
const MAX_EFFECTS = 3;
const MAX_TOOLS = 3;

/**
 * How much of a cause is shown. `line`: its heading. `example`: also its example call. `brief`: also one location and
 * the advice. `full`: also the code frame, the effects and the other locations. `verbose`: every finding.
 */
export type Detail = "line" | "example" | "brief" | "full" | "verbose";

/** One cause, for a terminal. */
export function causeLines(cause: Cause, report: Report, detail: Detail, colors: Colors): string[] {
  const { bold, dim, red, green, yellow, blue, cyan } = colors;
  const paint = { error: red, warning: yellow, info: blue }[cause.severity];
  const { lead, example, effects, others } = shownOf(cause, report.findings);
  const location = (finding: ReportedFinding): string =>
    [locationOf(finding, report), subjectOf(finding)]
      .flatMap((part) => (part ? cyan(inertLine(part)) : []))
      .join("  ");
  const frame = ({ file = report.file, position }: ReportedFinding): string[] => {
    const text = file && report.texts?.get(file);
    return text && position ? codeFrame(text, position, colors) : [];
  };
  const message = (finding: ReportedFinding): string =>
    `${inertLine(finding.message)} ${dim(`[${finding.rule}]`)}`;
  const link = (finding: ReportedFinding): string[] => (finding.link ? [dim(finding.link)] : []);
  const advice = (finding: ReportedFinding): string[] => {
    const [label, text, ...diff] = adviceLines(finding);
    const painted = diff.map((line, index) => (index === 0 ? red : green)(inertLine(line)));
    return [`${bold(label)} ${inertLine(text)}`, ...indent(painted)];
  };

  const heading = `${paint(bold(`${SEVERITY_NOUNS[cause.severity]}:`))} ${bold(inertLine(cause.message))}`;
  // The example names its tool, unless it follows a location in that tool.
  const exampleAfter = (shown?: ReportedFinding): string[] => {
    const tool = example && example.tool !== shown?.tool ? `${shorten(example.tool)} ` : "";
    return exampleLines(example, MAX_EXAMPLE_LENGTH, (json) => inertLine(tool + json)).map(dim);
  };
  const line = `${heading} ${dim(`[${lead.rule}]${cause.fix ? ` (${cause.fix} fix)` : ""}`)}`;
  if (detail === "line") return [line];
  if (detail === "example") return [line, ...indent(exampleAfter())];
  if (detail === "verbose") {
    const findings = cause.findings.map((index) => report.findings[index] as ReportedFinding);
    // Findings at one location often share their advice.
    const advised = new Set(
      uniqueBy(findings, (finding) => (finding.fix ? subjectOf(finding) : "") + adviceText(finding)),
    );
    // A generated catalog repeats one subschema in many tools, so equal findings share their text.
    const alike = groupBy(findings, (each) => [each.severity, message(each), ...adviceLines(each)].join());
    const each = [...alike.values()].flatMap((group) => [
      ...uniqueBy(group, location).flatMap((finding) => [
        `${location(finding)} ${dim(SEVERITY_NOUNS[finding.severity])}`,
        ...indent([...(finding === lead ? frame(lead) : []), ...link(finding)]),
      ]),
      ...indent([message(group[0]), ...exampleLines(group[0]).map(dim)]),
      ...indent(group.some((finding) => advised.has(finding)) ? advice(group[0]) : []),
    ]);
    const evidence = uniqueBy(findings, ({ rule }) => rule).flatMap(({ rule, title, evidence }) => [
      `${dim(`[${rule}]`)} ${inertLine(title)}`,
      ...indent(evidence.map(({ grade, versions, url }) => dim(`${grade}, ${versions}: ${url}`))),
    ]);
    return [heading, ...indent([...each, ...evidence])];
  }
  const ifFull = (lines: string[]): string[] => (detail === "full" ? lines : []);
  return [
    heading,
    ...indent([
      ...(cause.impacts.length > 1 ? [otherImpacts(cause)] : []),
      // The word "catalog" alone would say nothing.
      ...(lead.tool || lead.position ? [location(lead)] : []),
      ...ifFull(frame(lead)),
      message(lead),
      ...ifFull(effects.slice(0, MAX_EFFECTS).map((effect) => `${dim("Related:")} ${message(effect)}`)),
      ...exampleAfter(lead),
      ...link(example ?? lead),
      ...ifFull(others.length > 0 ? [dim(inertLine(otherLocations(others)))] : []),
      ...advice(lead),
    ]),
  ];
}

function otherLocations(others: readonly ReportedFinding[]): string {
  const tools = [...new Set(others.map(({ tool }) => shorten(tool) || "the catalog"))];
  const rest = tools.splice(MAX_TOOLS).length;
  if (rest > 0) tools.push(count(rest, "more tool"));
  return `Also at ${count(others.length, "more location")}, in ${joinWords(tools)}.`;
}

export function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** Puts an empty line between the blocks that have lines. */
export function joinBlocks(blocks: string[][]): string {
  return `${blocks.flatMap((lines) => lines.join("\n") || []).join("\n\n")}\n`;
}

const LINES_AFTER = 2;
/** The most characters shown of one line, since a minified file is one long line. */
const WIDTH = 90;

/** The lines of a source from a position on, numbered, with a mark under that position. */
function codeFrame(source: string, { line, column }: Position, { dim, red }: Colors): string[] {
  const [first, ...after] = source.split(/\r\n|\r|\n/, line + LINES_AFTER).slice(line - 1);
  if (first === undefined) return [];
  const indentOf = (text: string): number => text.search(/\S|$/);
  // The lines that are indented under the first belong to it.
  const end = after.findIndex((text) => indentOf(text) <= indentOf(first));
  const lines = [first, ...(end < 0 ? after : after.slice(0, end))];
  const start = column > indentOf(first) + WIDTH / 2 ? column - 1 - WIDTH / 6 : indentOf(first);
  const cut = (text: string, to: number): string =>
    (start > indentOf(first) ? "…" : "") + inertLine(text.slice(start, to).replaceAll("\t", " "));
  const gutter = (label: string): string => dim(`${label.padStart(String(line + LINES_AFTER).length)} |`);
  const numbered = lines.map(
    (text, index) =>
      `${gutter(String(line + index))} ${cut(text, start + WIDTH)}${text.length > start + WIDTH ? "…" : ""}`,
  );
  return numbered.toSpliced(1, 0, `${gutter("")} ${" ".repeat(cut(first, column - 1).length)}${red("^")}`);
}
