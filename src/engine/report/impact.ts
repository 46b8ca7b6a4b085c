import { HARMS, type Harm } from "../causes/types.ts";
import { bareId, type ClientId, clientLabel, clientNames, isClient } from "../clients/ids.ts";
import { chosenClient } from "../findings/identity.ts";
import type { Finding, Severity } from "../findings/types.ts";
import { isUnchecked } from "../findings/unchecked.ts";
import { uniqueBy } from "../lists.ts";
import { joinSome } from "../text.ts";

/** The clients that a cause harms in the same way. No clients means that it does not depend on the client. */
export interface ClientImpact {
  harm: Harm;
  severity: Severity;
  pinnedSeverity?: Severity;
  clients: ClientId[];
  /** The name of each, with its versions where only older ones are harmed. */
  names: string[];
  /** Set when it is the cause's only impact, and other clients were checked too. */
  isOnly?: true;
}

export function breaksEveryClient({ severity, clients }: ClientImpact): boolean {
  // A warning has no example call that confirms it, so only an error is said to break every client.
  return severity === "error" && clients.length === 0;
}

/** True if the server's `tools/list` fails, whatever the client. */
export function failsList({ harm, client }: Finding): boolean {
  return harm === "server-lost" && client === null;
}

/** Groups the clients by the harm of their worst finding. `sorted` must have the worst finding first. */
export function impactsOf(sorted: readonly Finding[], checked: readonly ClientId[]): ClientImpact[] {
  const harmful = sorted.filter((finding) => finding.harm !== "none" && !isUnchecked(finding));
  const impacts: ClientImpact[] = [];
  const ofSpec: ClientImpact[] = [];
  for (const { harm, severity, pinnedSeverity, client, versions } of uniqueBy(harmful, chosenClient)) {
    const last = impacts.at(-1);
    if (client === null) {
      // A warning for all clients adds nothing to an error in some.
      if (last && severity !== "error") continue;
      // This covers every client, so the milder findings add nothing.
      impacts.push({ harm, severity, clients: [], names: [] });
      break;
    }
    const name = clientWithVersions(client, versions);
    const own = {
      harm,
      severity,
      ...(pinnedSeverity && { pinnedSeverity }),
      clients: [client],
      names: [name],
    };
    if (!isClient(client)) ofSpec.push(own);
    else if (last?.severity === severity && describeHarm(last) === describeHarm(own)) {
      last.clients.push(client);
      last.names.push(name);
    } else impacts.push(own);
  }
  const [only, ...others] = [...impacts, ...ofSpec];
  if (only && others.length === 0 && only.clients.length < checked.filter(isClient).length)
    return [{ ...only, isOnly: true }];
  const isError = ({ severity }: ClientImpact): number => Number(severity === "error");
  return [...impacts, ...ofSpec].sort((a, b) => isError(b) - isError(a));
}

/** Such as "Codex", or "Claude Code up to 2.1.245". */
export function clientWithVersions(client: ClientId, versions?: string): string {
  return versions ? `${clientLabel(bareId(client))} ${versions}` : clientLabel(client);
}

/** A clause for each impact, such as "call broken only in Codex". */
export function describeImpacts(impacts: readonly ClientImpact[], mostNamed?: number): string[] {
  return impacts.map((impact) => {
    const { clients, severity } = impact;
    if (!clients.every(isClient))
      return severity === "error" ? "violates the MCP specification" : "discouraged by the MCP specification";
    if (clients.length === 0)
      return describeHarm(impact) + (breaksEveryClient(impact) ? " in every client" : "");
    const plain = clients.filter((client) => impact.names.includes(clientLabel(client)));
    const ranged = impact.names.filter((name) => !plain.map(clientLabel).includes(name));
    const names = [...clientNames(plain), ...ranged];
    const only = impact.isOnly && names.length === 1 ? "only " : "";
    return `${describeHarm(impact)} ${only}in ${joinSome(names, mostNamed)}`;
  });
}

/** The harm in words: as certain for an error, also one of older versions, and otherwise as possible. */
export function describeHarm({
  harm,
  severity,
  pinnedSeverity,
}: Pick<Finding, "harm" | "severity" | "pinnedSeverity">): string {
  return (pinnedSeverity ?? severity) === "error" ? HARMS[harm].certain : HARMS[harm].possible;
}

/** Such as "Codex and Cursor". A list longer than `mostNamed` ends in "and 3 more". */
export function listClients(clients: readonly ClientId[], mostNamed?: number): string {
  return joinSome(clientNames(clients), mostNamed);
}
