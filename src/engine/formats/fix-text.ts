import { catalogCost, describeSize } from "../catalog/cost.ts";
import type { Tool } from "../catalog/types.ts";
import { CAUSES } from "../causes/index.ts";
import type { FixedTool } from "../fixes/types.ts";
import { groupBy, uniqueBy } from "../lists.ts";
import { groupCauses } from "../report/causes.ts";
import { count } from "../text.ts";

const MAX_LINES = 10;

interface NamedFixes extends Omit<FixedTool, "tool"> {
  name: string;
}

/** The summary that `fix` prints. Unless `verbose`, equal fixes (or equal reasons for none) share one line. */
export function fixLines(tools: NamedFixes[], listFixes: string[], verbose = false): string[] {
  const applied = tools.flatMap(({ name, applied }) =>
    applied.map(({ id, title, pointer, target, caution }) => ({
      kind: id + (caution ? " with a side effect" : ""),
      location: locationOf(name, pointer, target),
      text: caution ? `${title}. Side effect: ${caution}` : title,
    })),
  );
  const left = tools.flatMap(({ name, left }) =>
    withoutEffects(left).map(({ finding, reason }) => ({
      // Group reasons that differ only in a name, a number or the words before ": if you".
      kind: finding.cause + reason.replace(/^[^:]*: if you|`[^`]*`|\d+/g, ""),
      location: locationOf(name, finding.pointer, finding.schema),
      text: `${CAUSES[finding.cause].title}. ${reason}`,
      isError: finding.severity === "error",
    })),
  );
  const rest = ` Findings left: ${tools.flatMap(({ left }) => left).length}; \`wiretype check\` lists them, and the playground lets you choose among patches.`;
  return [
    ...listFixes.map((title) => `Fixed the list: ${title}`),
    ...linesOf("Fixed", applied, verbose),
    ...linesOf("Left", left, verbose),
    `Fixes applied: ${listFixes.length + applied.length}.${left.length > 0 ? rest : ""}`,
  ];
}

/** Leaves out each finding that is only an effect of another one, as a report does. */
function withoutEffects(left: FixedTool["left"]): FixedTool["left"] {
  const own = groupCauses(left.map(({ finding }) => finding)).flatMap(({ id, findings }) =>
    findings.filter((index) => left[index]?.finding.cause === id),
  );
  const indices = new Set(own);
  return left.filter((_, index) => indices.has(index));
}

interface Entry {
  kind: string;
  location: string;
  text: string;
  isError?: boolean;
}

const errorsFirst = (a: Entry, b: Entry): number => Number(b.isError ?? 0) - Number(a.isError ?? 0);

function linesOf(verb: string, entries: Entry[], verbose: boolean): string[] {
  const keyOf = (entry: Entry): string => (verbose ? entry.location + entry.text : entry.kind);
  const all = [...groupBy(entries.toSorted(errorsFirst), keyOf).values()].map((group) => ({
    first: group[0] as Entry,
    total: uniqueBy(group, ({ location }) => location).length,
  }));
  const shown = verbose
    ? all
    : all.sort((a, b) => errorsFirst(a.first, b.first) || b.total - a.total).slice(0, MAX_LINES);
  const lines = shown.map(
    ({ first, total }) =>
      `${verb} ${first.location}${total > 1 ? ` and ${count(total - 1, "more location")}` : ""}: ${first.text}`,
  );
  const hidden = all.length - shown.length;
  return hidden > 0 ? [...lines, `${verb} ${count(hidden, "more kind")}, which \`--verbose\` lists.`] : lines;
}

/** A line on how the fixes changed the tools' size. Empty if the rounded size is the same. */
export function costLines(before: Tool[], after: Tool[]): string[] {
  const [then, now] = [before, after].map((tools) => describeSize(catalogCost(tools).bytes));
  return then === now ? [] : [`The tools now add ${now} to the model's context; before, it was ${then}.`];
}

function locationOf(tool: string, pointer: string, part: string): string {
  return `${part === "output" ? "the output of " : ""}\`${tool}\`${pointer && ` at ${pointer}`}`;
}
