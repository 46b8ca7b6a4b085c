import { catalogCost } from "../catalog/cost.ts";
import { describeTokens } from "../catalog/cost-text.ts";
import type { Tool } from "../catalog/types.ts";
import { causeFinder } from "../causes/effects.ts";
import { CAUSES } from "../causes/index.ts";
import type { ClientId } from "../clients/ids.ts";
import type { Finding } from "../findings/types.ts";
import { isUnchecked } from "../findings/unchecked.ts";
import type { FixedTool } from "../fixes/fix-tool.ts";
import { groupBy, uniqueBy } from "../lists.ts";
import { adviceLabel, adviceText, countFixes, describeFixCounts, explainFix } from "../report/advice.ts";
import { listClients } from "../report/impact.ts";
import { usabilityOf } from "../report/usability.ts";
import { count, sentence } from "../text.ts";

const MAX_LINES = 10;
const VERBS = ["Fixed", "Fixed (unsafe)", "Partly fixed", "Partly fixed (unsafe)", "Left"];

interface NamedFixes extends Omit<FixedTool, "tool"> {
  name: string;
}

/** The fixes and what they leave, in lines under each verb. Safe fixes of one kind, or equal reasons for none, share a line unless `verbose`. */
export function fixRows(tools: NamedFixes[], verbose = false): { verb: string; lines: string[] }[] {
  const left = tools.flatMap(({ name, left }) =>
    withoutEffects(left).map((finding) => leftEntry(name, finding)),
  );
  // A location has one line, so a fix and what it left behind are joined.
  const leftAt = new Map(left.toReversed().map((entry) => [entry.location, entry]));
  const applied = tools.flatMap(({ name, applied }) =>
    applied.map((fix): Entry => {
      const location = locationOf(name, fix.pointer, fix.target);
      const [rest, isSafe] = [leftAt.get(location), fix.safety === "safe"];
      const done = isSafe ? fix.title : `${fix.title}. ${explainFix(fix)}`;
      const text = rest ? `${sentence(done)} Still: ${rest.detail}` : done;
      const verb = `${rest ? "Partly fixed" : "Fixed"}${isSafe ? "" : " (unsafe)"}`;
      return { verb, kind: fix.id + (rest?.kind ?? ""), tool: name, location, text };
    }),
  );
  const fixedAt = new Set(applied.map(({ location }) => location));
  const byVerb = groupBy(
    [...applied, ...left.filter(({ location }) => !fixedAt.has(location))],
    ({ verb }) => verb,
  );
  return VERBS.map((verb) => ({
    verb,
    lines: linesOf(byVerb.get(verb) ?? [], verbose || isUnsafeVerb(verb)),
  }));
}

export const isUnsafeVerb = (verb: string): boolean => verb.endsWith("(unsafe)");

/** The summary that `fix` prints. */
export function fixLines(tools: NamedFixes[], listFixes: string[], verbose = false): string[] {
  const applied = tools.flatMap(({ applied }) => applied);
  const remaining = tools.flatMap(({ left }) => left);
  const { unsafe } = countFixes(remaining);
  // A check has these as notes, so it does not count them as fixes.
  const waste = applied.filter(({ cause }) => CAUSES[cause].isWaste).length;
  const closing = [
    `Fixes applied: ${listFixes.length + applied.length - waste}.`,
    waste > 0 && `Unused definitions were removed from ${count(waste, "schema")}.`,
    remaining.length > 0 && `Findings left: ${remaining.length}, which \`wiretype check\` lists.`,
    unsafe > 0 && `\`--unsafe-fixes\` applies ${describeFixCounts({ safe: 0, unsafe })}.`,
  ];
  const rows = fixRows(tools, verbose).flatMap(({ verb, lines }) => {
    const hidden = verbose || isUnsafeVerb(verb) ? [] : lines.splice(MAX_LINES);
    if (hidden.length > 0) lines.push(`${count(hidden.length, "more kind")}, which \`--verbose\` lists.`);
    return lines.map((line) => `${verb} ${line}`);
  });
  return [
    ...listFixes.map((title) => `Fixed the list: ${title}`),
    ...rows,
    closing.filter(Boolean).join(" "),
  ];
}

function leftEntry(tool: string, finding: Finding): Entry & { detail: string } {
  const { cause, pointer, schema, severity, message, fix, noFix } = finding;
  const advice = `${adviceLabel(finding)}: ${adviceText(finding)}`;
  return {
    verb: "Left",
    kind: `${cause} ${fix?.id ?? noFix?.reason}`,
    tool,
    location: locationOf(tool, pointer, schema),
    text: isUnchecked(finding) ? `${message} ${advice}` : `${CAUSES[cause].title}. ${advice}`,
    detail: `${message} ${advice}`,
    isError: severity === "error",
  };
}

/** Leaves out each finding that is only an effect of another one, as a report does. */
function withoutEffects(left: Finding[]): Finding[] {
  const causeOf = causeFinder(left);
  return left.filter((finding) => causeOf(finding) === finding.cause);
}

interface Entry {
  verb: string;
  kind: string;
  tool: string;
  location: string;
  text: string;
  isError?: boolean;
}

const errorsFirst = (a: Entry, b: Entry): number => Number(b.isError ?? 0) - Number(a.isError ?? 0);

function linesOf(entries: Entry[], verbose: boolean): string[] {
  const keyOf = (entry: Entry): string => (verbose ? entry.location + entry.text : entry.kind);
  const groups = [...groupBy(entries.toSorted(errorsFirst), keyOf).values()].map((group) => ({
    first: group[0],
    all: uniqueBy(group, ({ location }) => location),
  }));
  if (!verbose) groups.sort((a, b) => errorsFirst(a.first, b.first) || b.all.length - a.all.length);
  return groups.map(({ first: { location, text }, all }) => {
    if (all.length === 1) return `${location}: ${text}`;
    const tools = uniqueBy(all, ({ tool }) => tool).length;
    const more = count(all.length - 1, "more location") + (tools > 1 ? `, across ${tools} tools` : "");
    // A text that names a definition, a type or a property is true only of its own location.
    if (all.some((each) => each.text !== text)) return `${location}: ${sentence(text)} Similar at ${more}.`;
    return `${location} and ${more}: ${text}`;
  });
}

/** A line on how the fixes changed the tools' size. Empty if the rounded size is the same. */
export function costLines(before: Tool[], after: Tool[]): string[] {
  const [then, now] = [before, after].map((tools) => describeTokens(catalogCost(tools).tokens));
  return then === now ? [] : [`The published tools now take ${now}; before, it was ${then}.`];
}

/** A line for the clients that still cannot use the server, for each reason. */
export function unusableLines(left: Finding[], clients: ClientId[]): string[] {
  return usabilityOf(left, clients)
    .filter(({ level }) => level === "unusable")
    .map(({ clients, reason }) => `Still unusable in ${listClients(clients, Infinity)}: ${reason}.`);
}

function locationOf(tool: string, pointer: string, part: string): string {
  return `${part === "output" ? "the output of " : ""}\`${tool}\`${pointer && ` at ${pointer}`}`;
}
