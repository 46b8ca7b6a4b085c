import { SEVERITY_NOUNS } from "../findings/order.ts";
import type { HarmlessChange } from "../findings/review/types.ts";
import { isUnchecked } from "../findings/unchecked.ts";
import type { Cause } from "../report/causes.ts";
import type { ReviewDetails } from "../report/review-report.ts";
import { count, joinWords, sentence } from "../text.ts";
import { logRows } from "./log-rows.ts";
import { codeBlock, codeSpan, escapeProse, inertMessage } from "./markdown-text.ts";
import { type ShownChange, shownChanges, shownHarmless, truncate } from "./review-summary.ts";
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

const MAX_LOCATIONS = 5;
const MAX_EXAMPLE_LENGTH = 400;
/** GitHub takes a comment of 65,536 characters. The action adds why it failed. */
const MAX_LENGTH = 62_000;
const LINK = / \[Open in Wiretype\]\(<[^>]*>\)/g;
const MAX_CHANGES = 40;
const MAX_TOOLS = 30;
const MAX_CHANGE_EXAMPLE_LENGTH = 300;

/** For a pull request's comment or a job summary. */
export function markdownReport(report: Report, style: TextStyle): string {
  const rows = style.quiet || report.tools === 0 ? [] : clientRows(report);
  return page(report, codeSpan(report.source), summaryOf(report), [
    rows.map(({ label, text }) => `- **${label}:** ${text}`).join("\n"),
    ...causeSections(report.causes, report, style),
    staleLines(report, style).map(inertMessage).join("\n- "),
    style.quiet ? "" : fixSummary(report, codeSpan),
  ]);
}

function page(report: Report, title: string, summary: string, blocks: string[]): string {
  const { verdict, converter } = report;
  const log = logRows(report.log)
    .map(({ label, text }) => `- **${label}:** ${inertMessage(text)}`)
    .join("\n");
  const note = converter === "none" ? "" : ` Converter: ${codeSpan(converter)}.`;
  const all = [`## Wiretype: ${title}`, `**${verdict.text}** ${summary}${note}`, log, ...blocks];
  const whole = `${all.filter(Boolean).join("\n\n")}\n`;
  if (whole.length <= MAX_LENGTH) return whole;
  // Links hold whole schemas, so the longest go first. The worst findings are at the top, so the end goes next.
  const links = (whole.match(LINK) ?? []).sort((a, b) => b.length - a.length);
  let [text, dropped] = [whole, 0];
  for (; text.length > MAX_LENGTH && dropped < links.length; dropped++)
    text = text.replace(links[dropped] as string, "");
  const cuts = [...text.slice(0, MAX_LENGTH).matchAll(/^(?:#|- (?!\{)|<details)/gm)];
  const kept = text.length > MAX_LENGTH ? text.slice(0, cuts.at(-1)?.index) : text;
  const lines = text.slice(kept.length).match(/^.+$/gm)?.length ?? 0;
  const leftOut = [
    dropped > 0 ? count(dropped, "link") : [],
    lines > 0 ? `the last ${count(lines, "line")}` : [],
  ];
  const close = kept.includes("\n<details") && !kept.includes("\n</details") ? "\n</details>\n" : "";
  return `${kept}${close}\n**Left out, to fit a GitHub comment:** ${joinWords(leftOut.flat())}. \`--format json\` has everything.\n`;
}

function causeSections(causes: readonly Cause[], report: Report, style: TextStyle): string[] {
  return shownCauses(causes, style).flatMap((cause) => {
    const [label, advice, ...diff] = adviceLines(report.findings[cause.lead] as ReportedFinding);
    return [
      `### ${sentence(SEVERITY_NOUNS[cause.severity]).replace(".", ":")} ${inertMessage(cause.message)}`,
      otherImpacts(cause),
      (style.verbose ? everyFinding(cause, report) : mainFindings(cause, report)).join("\n"),
      `**${label}** ${inertMessage(advice)}`,
      diff.length > 0 ? codeBlock(diff.join("\n"), "diff") : "",
    ];
  });
}

function mainFindings(cause: Cause, report: Report): string[] {
  const { lead, example, effects, others } = shownOf(cause, report.findings);
  const hidden = others.length - MAX_LOCATIONS;
  const locations = others.slice(0, MAX_LOCATIONS).map((other) => locationSpan(other, report));
  return [
    findingItem(lead, report),
    ...effects.map(({ message, rule }) => `  - ${inertMessage(message)} ${codeSpan(rule)}`),
    ...exampleItem(example, MAX_EXAMPLE_LENGTH),
    ...(locations.length > 0
      ? [`- Also ${locations.join(", ")}${hidden > 0 ? ` and ${count(hidden, "more location")}` : ""}`]
      : []),
  ];
}

function everyFinding(cause: Cause, report: Report): string[] {
  const findings = cause.findings.map((index) => report.findings[index] as ReportedFinding);
  const evidence = new Map(findings.flatMap((each) => each.evidence.map((item) => [item.url, item])));
  return [
    ...mergeClients(findings).flatMap((finding) => [findingItem(finding, report), ...exampleItem(finding)]),
    ...[...evidence.values()].map(
      ({ grade, versions, url }) => `- Evidence: [${grade}](<${url}>), ${inertMessage(versions)}`,
    ),
  ];
}

function locationSpan(finding: ReportedFinding, report: Report): string {
  const location = locationOf(finding, report);
  return `${codeSpan(subjectOf(finding))}${location ? ` (${codeSpan(location)})` : ""}`;
}

function findingItem(finding: ReportedFinding, report: Report): string {
  return `- ${locationSpan(finding, report)}: ${inertMessage(finding.message)} ${codeSpan(finding.rule)}${linkTo(finding)}`;
}

function linkTo({ link }: ReportedFinding): string {
  return link ? ` [Open in Wiretype](<${link}>)` : "";
}

function exampleItem(finding: ReportedFinding | undefined, maxLength?: number): string[] {
  return exampleLines(finding, maxLength, codeSpan).map((line) => `  - ${line}`);
}

function descriptionItem({ tool, message, words = [] }: HarmlessChange): string[] {
  const marked = words.map(({ text, kind }) => {
    const tag = kind === "added" ? "ins" : "del";
    return kind ? `<${tag}>${escapeProse(text)}</${tag}>` : escapeProse(text);
  });
  return [`- **${codeSpan(tool)}**: ${inertMessage(message)}<br>${marked.join("")}`];
}

/** A review as a pull request comment: the version bump, the breaking changes, and harmless ones collapsed. */
export function reviewMarkdown(report: Report, review: ReviewDetails, style: TextStyle): string {
  const list = <T>(items: T[], limit: number, linesOf: (item: T) => string[]): string[] => {
    const [shown, more] = truncate(items, limit, style);
    return [shown.flatMap(linesOf).join("\n"), more];
  };
  const changeItem = ({ finding, likewise }: ShownChange): string[] => {
    const location = locationOf(finding, report);
    const notes = [likewise, isUnchecked(finding) ? finding.advice : ""].filter(Boolean);
    return [
      `- **${codeSpan(finding.tool || "catalog")}**${finding.severity === "warning" ? " (warning)" : ""}: ${inertMessage(finding.message)}${location ? ` (${codeSpan(location)})` : ""}${linkTo(finding)}`,
      ...exampleItem(finding, style.verbose ? Infinity : MAX_CHANGE_EXAMPLE_LENGTH),
      ...notes.map((note) => `  - ${inertMessage(note)}`),
    ];
  };
  const section = (heading: string, blocks: string[]): string[] =>
    blocks.some(Boolean) ? [`### ${heading}`, ...blocks] : [];

  const fixed = review.fixedCauses.map(({ text }) => `- ${inertMessage(text)}`);
  const harmless = shownHarmless(review, style);
  const collapsed = [
    `<details><summary>Harmless changes, in ${count(harmless.length, "tool")}</summary>`,
    ...list(harmless, MAX_TOOLS, ({ tool, messages }) => [
      `- ${codeSpan(tool)}: ${messages.map(inertMessage).join(" ")}`,
    ]),
    "</details>",
  ];
  return page(report, `${codeSpan(report.source)} against ${codeSpan(review.against)}`, review.summary, [
    ...review.sections.flatMap((each) =>
      // The list comes first, or it would seem to belong to the last cause's heading.
      section(each.title, [
        ...list(shownChanges(each, report, style), MAX_CHANGES, changeItem),
        ...causeSections(each.causes, report, style).map((block) => block.replace(/^###/, "####")),
      ]),
    ),
    ...section("Fixed", style.quiet ? [] : [fixed.join("\n")]),
    ...section("Descriptions", list(style.quiet ? [] : review.descriptions, MAX_TOOLS, descriptionItem)),
    ...(harmless.length > 0 ? collapsed : []),
  ]);
}
