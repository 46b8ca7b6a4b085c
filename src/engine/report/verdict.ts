import type { ClientId } from "../clients/ids.ts";
import { isClient } from "../clients/ids.ts";
import { clientNames } from "../clients/labels.ts";
import type { Finding } from "../findings/types.ts";
import { uncheckedTools } from "../findings/unchecked.ts";
import { count } from "../text.ts";
import { listClients } from "./impact.ts";
import type { Usability, UsabilityLevel } from "./usability.ts";

/** The headline of a check. Only `ok` is green. */
export interface Verdict {
  state: "broken" | "unchecked" | "empty" | "ok";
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
  return { state: "ok", text: "Nothing breaks in ordinary use." };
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
