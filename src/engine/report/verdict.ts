import { HARMS, TOTAL_LOSSES } from "../causes/types.ts";
import { type ClientId, clientNames, isClient } from "../clients/ids.ts";
import { chosenClient } from "../findings/identity.ts";
import { compareHarm } from "../findings/order.ts";
import type { Finding } from "../findings/types.ts";
import { uncheckedTools } from "../findings/unchecked.ts";
import { groupBy, uniqueBy } from "../lists.ts";
import { restsOnReports } from "../rules/evidence.ts";
import { count, joinSome } from "../text.ts";
import { clientWithVersions, listClients } from "./impact.ts";
import type { Usability, UsabilityLevel } from "./usability.ts";

/** The headline of a check. Only `ok` is green. */
export interface Verdict {
  state: "broken" | "unchecked" | "risky" | "empty" | "ok";
  text: string;
}

/** Builds the headline of a check. `findings` must include those that a baseline covers. */
export function verdictOf(
  findings: readonly Finding[],
  usability: readonly Usability[],
  tools: readonly { name: string }[],
): Verdict {
  const [broken, coverage] = [describeBreaks(findings, usability), describeCoverage(findings, tools)];
  if (broken) return { state: "broken", text: `${broken} ${coverage}`.trim() };
  if (coverage) return { state: "unchecked", text: coverage };
  if (tools.length === 0) return { state: "empty", text: "There is no tool to check." };
  const risks = describeRisks(findings);
  if (risks) return { state: "risky", text: risks };
  // A usable client has a reason only if little is known of it.
  const isUntested =
    usability.length > 0 && usability.every(({ level, reason }) => level === "usable" && reason);
  return {
    state: "ok",
    text: isUntested ? "No report says that this breaks." : "Nothing breaks in ordinary use.",
  };
}

/** What a link left out of its sender's input. */
export interface Omitted {
  /** With any, no client is known to be usable. */
  omittedTools?: number;
  omittedLog?: boolean;
}

/** Empty if nothing was left out. */
export function omittedNote({ omittedTools = 0, omittedLog }: Omitted): string {
  const tools = omittedTools > 0 ? [`${count(omittedTools, "other tool")} of this catalog`] : [];
  const parts = [...tools, ...(omittedLog ? ["the calls and results of a log"] : [])].join(" and ");
  const verb = omittedTools === 1 && !omittedLog ? "is" : "are";
  return parts && `The link left out ${parts}, which ${verb} not checked here.`;
}

/** The verdict on a part of the input says so, and is never green. */
export function withOmitted({ state, text }: Verdict, omitted: Omitted): Verdict {
  const note = omittedNote(omitted);
  return note ? { state: state === "ok" ? "unchecked" : state, text: `${text} ${note}` } : { state, text };
}

/** What a warning says of a client, if it rules out "nothing breaks". Otherwise it is empty. */
export function riskOf(finding: Finding): string {
  const { client, tool, severity, harm, versions, pinnedSeverity, outcome, evidence } = finding;
  if (!client || severity === "info") return "";
  const isTotal = TOTAL_LOSSES.includes(harm);
  if (pinnedSeverity === "error") return isTotal ? "The server is unusable" : "Some tools break";
  // Having no example call is no proof of health. Only for older versions must one show a tool's problem.
  if (outcome === "delivered" || (versions && tool !== "" && outcome === null)) return "";
  // The words of the client's row, whose level is "usable, with risks".
  if (isTotal) return `The whole ${HARMS[harm].possible}`;
  if (harm === "tool-lost") return "Some tools may be lost";
  if (harm === "result-refused") return "Some results may be rejected";
  if (harm === "answer-lost") return "Some answers may be lost";
  if (harm !== "call-broken") return "";
  return restsOnReports(evidence) ? "Some calls are reported to break" : "Some calls may break";
}

/** The worst risk of each client, for a check with no errors. */
function describeRisks(findings: readonly Finding[]): string {
  const risky = findings.filter(riskOf);
  const worst = uniqueBy(risky.sort(compareHarm), chosenClient);
  const sentences = [...groupBy(worst, riskOf)].map(([risk, group]) => {
    const newest = clientNames(group.flatMap(({ client, versions }) => (client && !versions ? client : [])));
    const older = group.flatMap(({ client, versions }) =>
      client && versions ? clientWithVersions(client, versions) : [],
    );
    return `${risk} in ${joinSome([...newest, ...older], 3)}.`;
  });
  if (findings.some(({ cause, severity }) => cause === "no-answer" && severity !== "info"))
    return ["Some recorded calls have no answer.", ...sentences].join(" ");
  const isOnlyOlder = risky.length > 0 && risky.every(({ versions }) => versions);
  return (isOnlyOlder ? "Nothing breaks in the newest versions. " : "") + sentences.join(" ");
}

function describeBreaks(findings: readonly Finding[], usability: readonly Usability[]): string {
  const at = (...levels: UsabilityLevel[]): ClientId[] =>
    usability.flatMap(({ level, clients }) => (levels.includes(level) ? clients : []));
  const [unusable, partly] = [at("unusable").filter(isClient), at("partly").filter(isClient)];
  if (unusable.length + partly.length === 0) {
    if (at("unusable", "partly").length === 0) return "";
    const isOfSpec = findings.some(({ client, severity }) => client === "spec" && severity === "error");
    return isOfSpec ? "Some tools violate the MCP specification." : "Some tools break in every client.";
  }
  const total = usability.flatMap(({ clients }) => clients).filter(isClient).length;
  const named = (clients: ClientId[]): string =>
    clients.length === total && total > 2 ? `all ${total} clients` : listClients(clients, 3);
  const only =
    clientNames([...unusable, ...partly]).length === 1 && unusable.length + partly.length < total
      ? "only "
      : "";
  if (unusable.length === 0) return `Some tools break ${only}in ${named(partly)}.`;
  const others = partly.length > 0 ? `, and some tools break in ${named(partly)}` : "";
  return `The server is unusable ${only}in ${named(unusable)}${others}.`;
}

/** Such as "1 of 12 tools checked." Empty if all were. The total includes tools that only a finding names. */
function describeCoverage(findings: readonly Finding[], tools: readonly { name: string }[]): string {
  const { names: unchecked, isListIncomplete } = uncheckedTools(findings);
  if (unchecked.size === 0 && !isListIncomplete) return "";
  const listed = new Set(tools.map(({ name }) => name));
  const checked = tools.filter(({ name }) => !unchecked.has(name)).length;
  const total = tools.length + [...unchecked].filter((name) => !listed.has(name)).length;
  const amount = checked < total ? `${checked} of ${count(total, "tool")}` : count(total, "tool");
  const inFull = checked < tools.length ? " in full" : "";
  return `${amount} checked${inFull}${isListIncomplete ? ", and there may be more" : ""}.`;
}
