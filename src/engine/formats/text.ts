import picocolors from "picocolors";
import type { Colors } from "picocolors/types";
import { getOrCreate } from "../cache/memoize.ts";
import { describeSize } from "../catalog/cost.ts";
import { describeShares, describeTokens } from "../catalog/cost-text.ts";
import type { Severity } from "../findings/types.ts";
import type { Cause } from "../report/causes.ts";
import { count } from "../text.ts";
import { logRows } from "./log-rows.ts";
import { inertLine } from "./plain-text.ts";
import { type ClientRow, clientRows, fixSummary, shownCauses, staleLines, summaryOf } from "./summary.ts";
import { causeLines, type Detail, joinBlocks } from "./text-cause.ts";
import type { Report, TextStyle } from "./types.ts";

/** Line limits that keep a report on one screen. The least important causes lose their details first. */
const MAX_LINES = { healthy: 25, broken: 60 };
const LABEL_WIDTH = 20;

/** For a terminal: who can use the server, then what to change, worst first. */
export function textReport(report: Report, style: TextStyle): string {
  const { verdict, causes, source, converter, tools } = report;
  const colors = picocolors.createColors(style.color);
  const { bold, dim } = colors;
  const origin = inertLine(`(${source}${converter === "none" ? "" : `, converter ${converter}`})`);
  const rows =
    style.quiet || tools === 0
      ? []
      : [...clientRows(report), ...scopeRows(report), ...(style.verbose ? costRows(report) : [])];
  const opening = [`${bold(verdict.text)} ${dim(origin)}`, ...rows.map((row) => rowLine(row, colors))];
  const hint =
    style.verbose || style.quiet || causes.length === 0 ? "" : dim(" `--verbose` lists every finding.");
  const fixes = style.quiet ? [] : [inertLine(fixSummary(report))].filter(Boolean);
  const closing = [staleLines(report, style).map(dim), [bold(summaryOf(report)) + hint, ...fixes]];

  const shown = shownCauses(causes, style);
  // The search for the details that fit prints each cause many times.
  const printed = new Map<string, string[]>();
  const linesOf = (cause: Cause, detail: Detail): string[] =>
    getOrCreate(printed, `${cause.key} ${detail}`, () => causeLines(cause, report, detail, colors));
  const print = (details: Detail[]): string =>
    joinBlocks([opening, ...causeBlocks(shown, details, linesOf, colors), ...closing]);
  if (style.verbose) return print(shown.map(() => "verbose"));
  const maxLines = MAX_LINES[causes[0]?.severity === "error" ? "broken" : "healthy"];
  return print(detailsThatFit(shown, (details) => print(details).trimEnd().split("\n").length <= maxLines));
}

function scopeRows({ log, hasUncheckedZod }: Report): ClientRow[] {
  if (hasUncheckedZod)
    return [{ label: "Checked", text: "only the published schemas: `--inside` also runs the server's zod" }];
  return logRows(log);
}

function costRows({ cost }: Report): ClientRow[] {
  if (!cost) return [];
  const size = `${describeTokens(cost.tokens)} (${describeSize(cost.bytes)})`;
  return [{ label: "Size", text: `${size} as published: ${describeShares([cost]).join(", ")}` }];
}

function rowLine({ level, label, text }: ClientRow, { red, yellow, green, dim }: Colors): string {
  if (!level) return dim(`  ${label.padEnd(LABEL_WIDTH)}${text}`);
  const paint = { unusable: red, partly: red, unknown: yellow, risky: yellow, usable: green }[level];
  return `  ${paint(label.padEnd(LABEL_WIDTH))}${text}`;
}

/** Raises the detail of each cause in turn, the worst first, for as long as the report fits. */
function detailsThatFit(causes: readonly Cause[], fits: (details: Detail[]) => boolean): Detail[] {
  const details = causes.map((): Detail => "line");
  // The worst cause always has its advice.
  if (causes[0] && causes[0].severity !== "info") details[0] = "brief";
  while (details.length > 1 && !fits(details)) details.pop();
  const raise = (from: Detail, to: Detail, severity: Severity): void => {
    for (const [index, detail] of details.entries()) {
      if (detail !== from || causes[index]?.severity !== severity) continue;
      if (!fits(details.with(index, to))) return;
      details[index] = to;
    }
  };
  for (const severity of ["error", "warning"] as const) {
    raise("line", "example", severity);
    // At first only the worst cause is brief, so it gets its code frame before any other gets advice.
    raise("brief", "full", severity);
    raise("example", "brief", severity);
    raise("brief", "full", severity);
  }
  return details;
}

/** The lines of each cause, in blocks. Adjacent causes without advice share a block; those past `details` are counted. */
function causeBlocks(
  causes: readonly Cause[],
  details: Detail[],
  linesOf: (cause: Cause, detail: Detail) => string[],
  colors: Colors,
): string[][] {
  const blocks: string[][] = [];
  const isShort = (index: number): boolean => details[index] === "line" || details[index] === "example";
  for (const [index, detail] of details.entries()) {
    const lines = linesOf(causes[index] as Cause, detail);
    if (isShort(index) && isShort(index - 1)) blocks.at(-1)?.push(...lines);
    else blocks.push([...lines]);
  }
  const hidden = causes.length - details.length;
  if (hidden > 0) blocks.at(-1)?.push(colors.dim(`… and ${count(hidden, "more cause")}`));
  return blocks;
}
