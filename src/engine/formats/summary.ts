import { describeSize } from "../catalog/cost.ts";
import { CLIENT_IDS, CLIENT_LABELS, type ClientId, DEFAULT_CLIENTS } from "../clients/ids.ts";
import type { Cause } from "../findings/causes.ts";
import type { Finding, Severity } from "../findings/types.ts";
import { type Usability, uncheckedTools, verdictOf } from "../findings/usability.ts";
import { count, joinWords } from "../text.ts";
import { inertLine } from "./plain-text.ts";
import type { Report, ReportedFinding, TextStyle } from "./types.ts";

export const SEVERITY_NOUNS: Record<Severity, string> = { error: "error", warning: "warning", info: "note" };

export function verdictLine({ usability, findings, tools }: Report): string {
  return tools === 0 ? "There is no tool to check." : verdictOf(usability, uncheckedTools(findings));
}

/** "2 errors, 1 warning in 9 tools." It counts causes, which are what there is to do. */
export function summaryOf(report: Report, causes: readonly Cause[]): string {
  const { findings, tools, baselined, review, silenced } = report;
  const parts = Object.entries(SEVERITY_NOUNS).flatMap(([severity, noun]) => {
    const amount = causes.filter((cause) => cause.severity === severity && !cause.isNegligible).length;
    return amount > 0 ? [count(amount, noun)] : [];
  });
  const isRelative = review !== undefined || baselined !== undefined;
  const found =
    parts.length > 0
      ? `${isRelative ? "New: " : ""}${parts.join(", ")}`
      : findings.length > 0
        ? "Nothing to change"
        : `No ${isRelative ? "new " : ""}findings`;
  const from = findings.length > causes.length ? `, from ${count(findings.length, "finding")}` : "";
  const known = baselined ? ` The baseline covers ${count(baselined, "finding")}.` : "";
  const off = silenced ? ` Your settings silence ${count(silenced, "finding")}.` : "";
  const fixed = review ? ` The change fixes ${count(review.fixed.length, "finding")}.` : "";
  return `${found} in ${count(tools, "tool")}${from}.${known}${off}${fixed}`;
}

export function clientLabels(clients: readonly ClientId[]): string {
  return clients.map((client) => CLIENT_LABELS[client]).join(", ");
}

/** The ids of the routes that were left out, with a whole family as `mastra-*`. */
export function uncheckedClients(usability: readonly Usability[]): string[] {
  const checked = new Set<string>(usability.flatMap(({ clients }) => clients));
  const stemOf = (id: string): string => id.replace(/-[^-]+$/, "");
  const names = CLIENT_IDS.filter((id) => !checked.has(id)).map((id) => {
    const family = CLIENT_IDS.filter((other) => other.startsWith(`${stemOf(id)}-`));
    const isWhole = family.length > 2 && ![stemOf(id), ...family].some((other) => checked.has(other));
    return isWhole ? `${stemOf(id)}-*` : id;
  });
  return [...new Set(names)];
}

export function subjectOf({ tool, schema, pointer }: Pick<Finding, "tool" | "schema" | "pointer">): string {
  return [tool || "catalog", schema === "output" ? "outputSchema" : "", pointer].filter(Boolean).join(" ");
}

/** `file:line:column`, where the finding has a position. */
export function locationOf(
  { file, position }: ReportedFinding,
  report: Pick<Report, "file">,
): string | undefined {
  return position && `${file ?? report.file}:${position.line}:${position.column}`;
}

/** Introduces a witness. A source's fault shows in the source's verdict, so "delivered" alone would read as health. */
export function witnessLabel({ rule, step, outcome, schema, client }: Finding): string {
  const noun = schema === "output" ? "Result" : "Call";
  if (rule.startsWith("review/")) {
    if (schema === "output") return "Result that is now possible";
    return `Call that worked${outcome && outcome !== "delivered" ? ` (now ${outcome})` : ""}`;
  }
  if (outcome === null) return noun;
  if (outcome !== "delivered") return `${noun} (${outcome}${client ? ` in ${CLIENT_LABELS[client]}` : ""})`;
  if (step === "source") return `${noun} (delivered, but not valid by the source schema)`;
  return step === "client" ? `${noun} at risk` : `${noun} (delivered)`;
}

/** The findings of a cause that a short report shows. */
export function shownOf(
  cause: Cause,
  findings: readonly ReportedFinding[],
): { lead: ReportedFinding; proof?: ReportedFinding; effects: ReportedFinding[]; others: ReportedFinding[] } {
  const at = (index: number): ReportedFinding => findings[index] as ReportedFinding;
  return {
    lead: at(cause.lead),
    proof: cause.proof === null ? undefined : at(cause.proof),
    effects: cause.effects.map(at),
    others: cause.places.slice(1).map(at),
  };
}

const MOST_STALE = 5;

/** A line that counts the baseline's stale entries, and one for each. None where it has none. */
export function staleLines({ stale = [] }: Report, { verbose, quiet }: TextStyle): string[] {
  if (stale.length === 0 || quiet) return [];
  const shown = verbose ? stale : stale.slice(0, MOST_STALE);
  return [
    `The baseline has ${stale.length} stale ${stale.length > 1 ? "entries" : "entry"}, which \`--update-baseline\` removes:`,
    ...shown.map((entry) =>
      inertLine(`  ${subjectOf(entry)}: ${entry.rule}${entry.client ? ` in ${entry.client}` : ""}`),
    ),
    ...(shown.length < stale.length ? [`  … and ${stale.length - shown.length} more`] : []),
  ];
}

export function costLine({ cost, tools }: Report): string | undefined {
  if (!cost || tools === 0) return undefined;
  const waste =
    cost.wasteBytes > 0
      ? `, of which ${describeSize(cost.wasteBytes)} are definitions that nothing uses`
      : "";
  return `${describeSize(cost.bytes)} in the model's context${waste}`;
}

/** What the routes beyond the defaults add, where both kinds were checked. A single one is named by its causes. */
export function beyondDefaultsLine(
  { usability, findings }: Report,
  causes: readonly Cause[],
): string | undefined {
  const checked = usability.flatMap(({ clients }) => clients);
  const others = checked.filter((client) => !DEFAULT_CLIENTS.includes(client));
  if (others.length < 2 || others.length === checked.length) return undefined;
  const isOnlyTheirs = ({ severity, findings: indices }: Cause): boolean =>
    indices.every((index) => {
      const finding = findings[index] as Finding;
      return finding.severity !== severity || others.some((client) => client === finding.client);
    });
  const theirs = causes.filter((cause) => cause.severity !== "info" && isOnlyTheirs(cause));
  if (theirs.length === 0) return undefined;
  const added = (["error", "warning"] as const).flatMap((severity) => {
    const amount = theirs.filter((cause) => cause.severity === severity).length;
    return amount > 0 ? [count(amount, severity)] : [];
  });
  return `${joinWords(added)} ${theirs.length > 1 ? "come" : "comes"} only from the ${others.length} clients beyond the defaults`;
}
