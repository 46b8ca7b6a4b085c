/** The parts that the text, Markdown and GitHub formats share. */

import { ALL_CLIENTS, bareId, clientLabel, clientNames, DEFAULT_CLIENTS, isClient } from "../clients/ids.ts";
import type { KnownFinding } from "../findings/identity.ts";
import { SEVERITIES } from "../findings/order.ts";
import type { Finding } from "../findings/types.ts";
import { groupBy } from "../lists.ts";
import { adviceLabel, adviceText, countFixes, describeFixCounts, shownChange } from "../report/advice.ts";
import type { Cause } from "../report/causes.ts";
import { countCauses, describeUnfixed } from "../report/check-report.ts";
import { describeImpacts, listClients } from "../report/impact.ts";
import { describeHidden } from "../report/policy.ts";
import { describeOptIn, USABILITY_LABELS, type UsabilityLevel } from "../report/usability.ts";
import { code, count, joinWords, shorten } from "../text.ts";
import { type ChangeText, changeText } from "./change-text.ts";
import { inertLine } from "./plain-text.ts";
import type { Report, ReportedFinding, TextStyle } from "./types.ts";

export interface ClientRow {
  /** Absent for a row that only informs. */
  level?: UsabilityLevel;
  label: string;
  text: string;
}

/** The table under the verdict: the clients by level, the specification, and how many clients were not chosen. */
export function clientRows({ usability, optIn, conformance }: Report): ClientRow[] {
  const chosen = usability.flatMap(({ clients }) => clients);
  const rows = usability.flatMap(({ level, clients, reason }): ClientRow[] => {
    const names = clientNames(clients.filter(isClient), chosen);
    const text = names.join(", ") + (reason && `: ${reason}`);
    return names.length > 0 ? [{ level, label: USABILITY_LABELS[level], text }] : [];
  });
  const more = ALL_CLIENTS.filter((id) => isClient(id) && !chosen.map(bareId).includes(id)).length;
  if (more > 0) rows.push({ label: "Other clients", text: `${more} more: \`--client all\`` });
  if (optIn)
    rows.push({ label: "Opt-in modes", text: `${describeOptIn(optIn)} \`--client ID\` checks one.` });
  return conformance ? [...rows, { ...conformance, label: clientLabel("spec") }] : rows;
}

/** The causes that a report shows. The others are only counted. */
export function shownCauses(causes: readonly Cause[], { verbose, failing, quiet }: TextStyle): Cause[] {
  return causes.filter(
    ({ severity }) =>
      failing?.includes(severity) || (quiet ? severity === "error" : severity !== "info" || verbose),
  );
}

/** "2 errors, 1 warning and 3 notes in 9 tools." */
export function summaryOf(report: Report): string {
  const { causes, tools, baseline } = report;
  const counts = joinWords(countCauses(causes, SEVERITIES));
  const found = counts ? `${baseline ? "New: " : ""}${counts}` : `No ${baseline ? "new " : ""}findings`;
  const sentences = [
    `${found} in ${count(tools, "tool")}.`,
    beyondDefaults(report),
    ...describeHidden(report),
  ];
  return sentences.filter(Boolean).join(" ");
}

/** Counts the safe and unsafe fixes, and says what they leave and how to apply them. Empty if there are none. */
export function fixSummary(report: Report, quote = (command: string) => `\`${command}\``): string {
  const { findings, fixCommand } = report;
  const counts = countFixes(findings);
  if (counts.safe + counts.unsafe === 0) return "";
  // The command comes last, so that it is easy to copy.
  const found = `${describeUnfixed(report)} ${describeFixCounts(counts)}`.trim();
  // The server's command may hold a secret, so it is not repeated.
  const inside = `wiretype fix --inside${counts.unsafe > 0 ? " --unsafe-fixes" : ""}`;
  if (findings.some(({ sourceEdit }) => sourceEdit))
    return `${found}. To see the diff, give the same server to ${quote(inside)}.`;
  if (!fixCommand)
    return `${found}. Make the changes in the server's code. ${quote("wiretype fix")}, given the same source, prints the fixed schemas.`;
  if (counts.safe === 0) return `${found}: ${quote(`${fixCommand} --unsafe-fixes`)}`;
  const unsafe = counts.unsafe > 0 ? ` applies the safe ones, and all with ${quote("--unsafe-fixes")}.` : "";
  return `${found}: ${quote(fixCommand)}${unsafe}`;
}

/** A finding's advice, with its label and the before and after of its change. */
export function shownAdvice(finding: Finding): { label: string; text: string; change?: ChangeText } {
  const fix = shownChange(finding);
  const { target, pointer } = fix ?? { target: "tool" };
  const isHere =
    target === "tool" || target === "list" || (target === finding.schema && pointer === finding.pointer);
  const where = isHere
    ? ""
    : ` The change is at ${pointer ? code(pointer) : "the root"} of the ${target} schema.`;
  return { label: adviceLabel(finding), text: adviceText(finding) + where, change: fix && changeText(fix) };
}

/** The same as plain lines, with the change as a diff. */
export function adviceLines(finding: Finding): [label: string, text: string, ...diff: string[]] {
  const { label, text, change } = shownAdvice(finding);
  return [`${label}:`, text, ...(change ? [`- ${change.before}`, `+ ${change.after}`] : [])];
}

/** A sentence that counts the problems found only in non-default clients. Empty unless two or more were checked. */
function beyondDefaults({ usability, findings, causes }: Report): string {
  const checked = usability.flatMap(({ clients }) => clients);
  const others = checked.filter((client) => !DEFAULT_CLIENTS.includes(bareId(client)));
  if (others.length < 2 || others.length === checked.length) return "";
  const isOnlyTheirs = ({ severity, findings: indices }: Cause): boolean =>
    indices.every((index) => {
      const finding = findings[index] as Finding;
      return finding.severity !== severity || others.some((client) => client === finding.client);
    });
  const added = countCauses(causes.filter(isOnlyTheirs), ["error", "warning"]);
  return added.length > 0 ? `The ${others.length} clients beyond the defaults add ${joinWords(added)}.` : "";
}

/** The impacts that a cause's message leaves out, in a sentence. Empty where there are none. */
export function otherImpacts({ impacts }: Cause): string {
  const clauses = describeImpacts(impacts).slice(1);
  return clauses.length > 0 ? `Also: ${clauses.join("; ")}.` : "";
}

type Subject = Pick<KnownFinding, "tool" | "schema" | "pointer" | "recorded">;

/** Names what a finding is about: its tool (or "catalog"), then its location there. */
export function subjectOf(finding: Subject): string {
  return [finding.tool || "catalog", locationInTool(finding)].filter(Boolean).join(" ");
}

/** The pointer, after `outputSchema` if it is there. A recorded result may be of a tool that has no such schema. */
export function locationInTool({ schema, pointer, recorded }: Subject): string {
  if (schema !== "output") return pointer;
  return pointer ? `outputSchema ${pointer}` : recorded ? "result" : "outputSchema";
}

/** `file:line:column`, where the finding has a position in a file. */
export function locationOf(
  { file, position }: ReportedFinding,
  report: Pick<Report, "file">,
): string | undefined {
  const name = file ?? report.file;
  return position && name ? `${name}:${position.line}:${position.column}` : undefined;
}

/** The label before a finding's example call or result, such as "Example call (rejected in Codex)". */
export function witnessLabel(finding: Finding): string {
  const { rule, cause, step, outcome, schema, client, recorded, isCompleted } = finding;
  const kind = schema === "output" ? "result" : "call";
  if (recorded)
    return recorded.count > 1
      ? `The first of ${count(recorded.count, `recorded ${kind}`)}`
      : `Recorded ${kind}`;
  const noun = `Example ${kind}`;
  if (rule.startsWith("review/")) {
    if (schema === "output") return "Result that is now possible";
    return `${isCompleted ? "Call that shows only this change" : "Call that worked"}${outcome && outcome !== "delivered" ? ` (now ${outcome})` : ""}`;
  }
  const where = client && isClient(client) ? ` in ${clientLabel(client)}` : "";
  if (outcome === null) return noun;
  if (outcome !== "delivered") return `${noun} (${outcome}${where})`;
  // "Delivered" alone would read as healthy.
  const validity =
    cause === "dangling-ref" ? "its validity cannot be decided" : "not valid by the source schema";
  if (step === "source") return `${noun} (delivered, but ${validity})`;
  return `${noun} (${step === "client" ? `may break${where}` : "delivered"})`;
}

/** A line with a finding's example call or result, if it has one. `quote` formats the JSON. */
export function exampleLines(
  finding: Finding | undefined,
  maxLength = Infinity,
  quote: (json: string) => string = inertLine,
): string[] {
  if (!finding?.witness) return [];
  return [`${witnessLabel(finding)}: ${quote(shorten(JSON.stringify(finding.witness), maxLength))}`];
}

/** Clients that share a stage have equal findings, which name only the stage. This makes them one, with the clients. */
export function mergeClients(findings: readonly ReportedFinding[]): ReportedFinding[] {
  const keyOf = (each: ReportedFinding): string =>
    JSON.stringify([subjectOf(each), each.position, each.severity, each.rule, each.message]);
  return [...groupBy(findings, keyOf).values()].map((group) => {
    const clients = listClients(group.flatMap(({ client }) => client ?? []).filter(isClient), Infinity);
    return clients ? { ...group[0], message: `${group[0].message} Found for ${clients}.` } : group[0];
  });
}

interface ShownFindings {
  lead: ReportedFinding;
  example?: ReportedFinding;
  effects: ReportedFinding[];
  others: ReportedFinding[];
}

/** Looks up the findings that a short report shows for a cause. `lead` is the main one. */
export function shownOf(cause: Cause, findings: readonly ReportedFinding[]): ShownFindings {
  const at = (index: number): ReportedFinding => findings[index] as ReportedFinding;
  return {
    lead: at(cause.lead),
    example: cause.proof === null ? undefined : at(cause.proof),
    effects: cause.effects.map(at),
    others: cause.locations
      .slice(1)
      .map(at)
      .filter(({ severity }) => severity === cause.severity),
  };
}

const MAX_STALE = 5;

/** A line that counts the baseline's stale entries, and one for each. None where it has none. */
export function staleLines({ baseline }: Pick<Report, "baseline">, { verbose, quiet }: TextStyle): string[] {
  const stale = baseline?.stale ?? [];
  if (stale.length === 0 || quiet) return [];
  const shown = verbose ? stale : stale.slice(0, MAX_STALE);
  return [
    `The baseline has ${count(stale.length, "stale entry", "stale entries")}, which \`--update-baseline\` removes:`,
    ...shown.map((entry) =>
      inertLine(`  ${subjectOf(entry)}: ${entry.rule}${entry.client ? ` in ${entry.client}` : ""}`),
    ),
    ...(shown.length < stale.length ? [`  … and ${stale.length - shown.length} more`] : []),
  ];
}
