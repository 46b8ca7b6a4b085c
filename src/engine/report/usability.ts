import { causeFinder } from "../causes/effects.ts";
import { CAUSES, type CauseId } from "../causes/index.ts";
import { TOTAL_LOSSES } from "../causes/types.ts";
import { type ClientId, clientLabel, descriptorOf } from "../clients/ids.ts";
import { chosenClient } from "../findings/identity.ts";
import { compareHarm } from "../findings/order.ts";
import type { Finding, Severity } from "../findings/types.ts";
import { isUnchecked } from "../findings/unchecked.ts";
import { groupBy, uniqueBy } from "../lists.ts";
import { count } from "../text.ts";
import { describeHarm, listClients } from "./impact.ts";

/** How far a client can use a server, worst first, with the words that reports use. */
export const USABILITY_LABELS = {
  unusable: "Unusable",
  partly: "Partly usable",
  unknown: "Not fully checked",
  risky: "Usable, with risks",
  usable: "Usable",
} as const;

export type UsabilityLevel = keyof typeof USABILITY_LABELS;

/** The clients that have the same level for the same reason. */
export interface Usability {
  level: UsabilityLevel;
  clients: ClientId[];
  /** Their worst problems, such as "call broken in 2 tools". It also says where little is known of them. */
  reason: string;
}

/** Which of the checked clients can use the server, worst first: by level, and then by harm. */
export function usabilityOf(
  findings: readonly Finding[],
  clients: readonly ClientId[],
  isPartial = false,
): Usability[] {
  const unchecked = findings.filter(isUnchecked);
  const levels = Object.keys(USABILITY_LABELS);
  const graded = clients
    .map((client) => {
      const harmful = harmfulTo(client, findings);
      const isIncomplete = isPartial || unchecked.some((each) => appliesTo(client, each));
      const { level, reason } = grade(client, harmful, isIncomplete);
      const reasons = [reason, descriptorOf(client).caveat].filter(Boolean);
      return { client, level, reason: reasons.join("; "), worst: harmful[0] };
    })
    .sort((a, b) => levels.indexOf(a.level) - levels.indexOf(b.level) || worstFirst(a.worst, b.worst));
  return [...groupBy(graded, ({ level, reason }) => level + reason).values()].map((all) => ({
    level: all[0].level,
    clients: all.map(({ client }) => client),
    reason: all[0].reason,
  }));
}

const appliesTo = (client: ClientId, finding: Finding): boolean =>
  (chosenClient(finding) ?? client) === client;

/** A problem of older versions comes after the same harm in the newest. No problem comes last. */
function worstFirst(a: Finding | undefined, b: Finding | undefined): number {
  if (!a || !b) return Number(!a) - Number(!b);
  return compareHarm(a, b) || Number(Boolean(a.versions)) - Number(Boolean(b.versions));
}

/** The findings that count against a client, worst first. */
function harmfulTo(client: ClientId, findings: readonly Finding[]): Finding[] {
  // A warning that names no client says nothing about any one of them.
  const counted = findings
    .filter((finding) => appliesTo(client, finding) && finding.harm !== "none" && !isUnchecked(finding))
    .filter((finding) => (finding.client ? finding.severity !== "info" : finding.severity === "error"));
  // A problem of older versions is only a risk for the client, whatever level its rule was given.
  return counted
    .map((finding): Finding => (finding.versions ? { ...finding, severity: "warning" } : finding))
    .sort(worstFirst);
}

const reasonOf = (finding: Finding): string =>
  describeHarm(finding) + (finding.versions ? ` in versions ${finding.versions}` : "");

function grade(client: ClientId, harmful: Finding[], isIncomplete: boolean): Omit<Usability, "clients"> {
  const [worst] = harmful;
  if (!worst && isIncomplete) return { level: "unknown", reason: "" };
  const basis = descriptorOf(client).isFromReports ? "known only from users' reports" : "";
  if (!worst) return { level: "usable", reason: basis };
  if (worst.severity !== "error") {
    // A mere risk must not hide what is certain in older versions.
    const shown = new Set([worst, harmful.find(({ pinnedSeverity }) => pinnedSeverity === "error") ?? worst]);
    return { level: isIncomplete ? "unknown" : "risky", reason: [...shown].map(reasonOf).join("; ") };
  }
  if (TOTAL_LOSSES.includes(worst.harm)) return { level: "unusable", reason: reasonOf(worst) };
  // Each tool counts once, under its worst harm.
  const errors = uniqueBy(harmful, ({ tool }) => tool).filter(({ severity }) => severity === "error");
  const harms = [...groupBy(errors, describeHarm)].map(([harm, some]) => {
    const tools = count(some.length, "tool");
    return some[0].harm === "tool-lost" ? `${tools} lost` : `${harm} in ${tools}`;
  });
  // An error in one tool must not hide a risk to all of them.
  const risk = harmful.find(({ harm }) => TOTAL_LOSSES.includes(harm));
  return { level: "partly", reason: harms.join(", ") + (risk ? `; ${reasonOf(risk)}` : "") };
}

/** The cause of a client's worst harm. Of several, it is the one that does that harm in the most tools. */
export function worstCause(findings: readonly Finding[], client: ClientId): CauseId | undefined {
  const worst = harmfulTo(client, findings).filter((each, _, [first]) => worstFirst(each, first) === 0);
  const byCause = [...groupBy(worst, causeFinder(findings))];
  return byCause.sort(([, a], [, b]) => toolsOf(b).size - toolsOf(a).size || b.length - a.length)[0]?.[0];
}

export function toolsOf(findings: Finding[]): Set<string> {
  return new Set(findings.map(({ tool }) => tool).filter(Boolean));
}

/** What happens in the opt-in modes, with a sentence of its own for `type-hint`, which no API has. */
export function describeOptIn(modes: readonly Usability[]): string {
  const effectOf = ({ level, reason }: Usability): string => reason || USABILITY_LABELS[level].toLowerCase();
  const clauses = modes.flatMap((mode) => {
    const ofApis = mode.clients.filter((client) => client !== "type-hint");
    return ofApis.length > 0 ? `${effectOf(mode)} with ${listClients(ofApis, Infinity)}` : [];
  });
  const guess = modes.find(({ clients }) => clients.includes("type-hint"));
  const about = "is no product, but a guess at parsers that need a type on every argument";
  return [
    clauses.length > 0 && `Only if the API's caller chooses them: ${clauses.join("; ")}.`,
    guess && `${clientLabel("type-hint")} ${about}: ${effectOf(guess)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The result of the check against the MCP specification. The level gives its colour. */
export interface Conformance {
  level: UsabilityLevel;
  text: string;
}

export const violatesSpec = ({ client, cause }: Finding): boolean =>
  client ? client === "spec" : Boolean(CAUSES[cause].isInvalid);

export function conformanceOf(findings: readonly Finding[]): Conformance {
  const violations = findings.filter(violatesSpec);
  const toolsWith = (severity: Severity): number =>
    new Set(violations.filter((each) => each.severity === severity).map(({ tool }) => tool)).size;
  const [errors, warnings] = [toolsWith("error"), toolsWith("warning")];
  if (errors > 0) return { level: "partly", text: `violated by ${count(errors, "tool")}` };
  if (findings.some(isUnchecked)) return { level: "unknown", text: "not fully checked" };
  if (warnings > 0) return { level: "risky", text: `warnings for ${count(warnings, "tool")}` };
  return { level: "usable", text: "no violations" };
}
