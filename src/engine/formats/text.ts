import picocolors from "picocolors";
import type { Colors } from "picocolors/types";
import { type Cause, groupCauses } from "../findings/causes.ts";
import { USABILITY_LABELS } from "../findings/usability.ts";
import { count } from "../text.ts";
import { inertLine } from "./plain-text.ts";
import {
  beyondDefaultsLine,
  clientLabels,
  costLine,
  staleLines,
  summaryOf,
  uncheckedClients,
  verdictLine,
} from "./summary.ts";
import { causeLines, type Detail } from "./text-cause.ts";
import type { Report, TextStyle } from "./types.ts";

/** A report fits a screen. The causes at its end give up their details to keep it so. */
const MOST_LINES = { healthy: 25, broken: 60 };
const LABEL_WIDTH = 20;

/** For a terminal: who can use the server, then what to change, worst first. */
export function textReport(report: Report, style: TextStyle): string {
  const colors = picocolors.createColors(style.color);
  const { bold, dim } = colors;
  const causes = groupCauses(report.findings);
  const converter = report.converter === "none" ? "" : `, converter ${report.converter}`;
  const opening = [`${bold(verdictLine(report))} ${dim(inertLine(`(${report.source}${converter})`))}`];
  if (!style.quiet && report.tools > 0) opening.push(...openingLines(report, causes, colors));

  const closing = [[bold(summaryOf(report, causes))]];
  if (!style.verbose && !style.quiet && report.findings.length > 0) {
    closing[0] = [`${closing[0]} ${dim("--verbose lists them all, with evidence.")}`];
  }
  closing.unshift(staleLines(report, style).map(dim));

  const shown = causes.filter(({ severity, isNegligible }) =>
    style.quiet ? severity === "error" : style.verbose || !isNegligible,
  );
  const print = (details: Detail[]): string[] =>
    joinBlocks([opening, ...causeBlocks(shown, details, report, colors), ...closing]);
  if (style.verbose) return `${print(shown.map(() => "verbose")).join("\n")}\n`;
  const most = MOST_LINES[causes[0]?.severity === "error" ? "broken" : "healthy"];
  return `${print(detailsThatFit(shown, (details) => print(details).length <= most)).join("\n")}\n`;
}

function openingLines(
  report: Report,
  causes: readonly Cause[],
  { red, yellow, green, dim }: Colors,
): string[] {
  const { usability } = report;
  const paint = { unusable: red, partly: red, risky: yellow, usable: green };
  const lines = usability.map(({ level, clients, reason }) => {
    const label = paint[level](USABILITY_LABELS[level].padEnd(LABEL_WIDTH));
    return `  ${label}${clientLabels(clients)}${reason && dim(`: ${reason}`)}`;
  });
  const unchecked = uncheckedClients(usability);
  const facts = Object.entries({
    "Not checked": unchecked.length > 0 && `${unchecked.join(", ")} (--client all)`,
    "Other clients": beyondDefaultsLine(report, causes),
    Size: costLine(report),
  });
  return [
    ...lines,
    ...facts.flatMap(([label, fact]) => (fact ? [dim(`  ${label.padEnd(LABEL_WIDTH)}${fact}`)] : [])),
  ];
}

/** Raises the detail of each cause in turn, the worst first, for as long as the report fits. */
function detailsThatFit(causes: readonly Cause[], fits: (details: Detail[]) => boolean): Detail[] {
  const details: Detail[] = [];
  const raise = (detail: Detail, applies: (cause: Cause, index: number) => boolean): void => {
    for (const [index, cause] of causes.entries()) {
      if (!applies(cause, index) || details[index] === "full") continue;
      if (!fits(details.toSpliced(index, 1, detail))) return;
      details[index] = detail;
    }
  };
  raise("line", () => true);
  // Whatever else gives way, the worst cause is told whole.
  if (causes[0] && causes[0].severity !== "info") details[0] = "full";
  while (details.length > 1 && !fits(details)) details.pop();
  const isListed = (index: number): boolean => index < details.length;
  raise("brief", ({ severity }, index) => isListed(index) && severity === "error");
  raise("full", ({ severity }, index) => details[index] === "brief" && severity === "error");
  raise("brief", ({ severity }, index) => isListed(index) && severity === "warning");
  raise("full", (_, index) => details[index] === "brief");
  return details;
}

/** Causes told in one line stand together, and those past `details` are counted. */
function causeBlocks(
  causes: readonly Cause[],
  details: Detail[],
  report: Report,
  colors: Colors,
): string[][] {
  const blocks: string[][] = [];
  for (const [index, detail] of details.entries()) {
    const lines = causeLines(causes[index] as Cause, report, detail, colors);
    if (detail === "line" && details[index - 1] === "line") blocks.at(-1)?.push(...lines);
    else blocks.push(lines);
  }
  const hidden = causes.length - details.length;
  if (hidden > 0) blocks.at(-1)?.push(colors.dim(`… and ${count(hidden, "more cause")}`));
  return blocks;
}

function joinBlocks(blocks: string[][]): string[] {
  return blocks
    .filter((lines) => lines.length > 0)
    .flatMap((lines, index) => (index > 0 ? ["", ...lines] : lines));
}
