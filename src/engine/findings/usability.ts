import type { Harm } from "../causes/types.ts";
import type { ClientId } from "../clients/ids.ts";
import { count } from "../text.ts";
import { clientsInWords, harmInWords } from "./causes.ts";
import { compareHarm } from "./order.ts";
import type { Finding, Severity } from "./types.ts";
import { isUnchecked } from "./unchecked.ts";

/** How far a route can use a server, worst first, with the words that reports use. */
export const USABILITY_LABELS = {
  unusable: "Unusable",
  partly: "Partly usable",
  risky: "Usable, with risks",
  usable: "Usable",
} as const;

export type UsabilityLevel = keyof typeof USABILITY_LABELS;

/** The routes that fare alike. */
export interface Usability {
  level: UsabilityLevel;
  clients: ClientId[];
  /** The worst that they suffer, such as "call broken in 2 tools". Empty for those that are usable. */
  reason: string;
}

const WHOLESALE: readonly Harm[] = ["server-lost", "request-refused"];

function levelOf(severity: Severity, harm: Harm): UsabilityLevel {
  if (severity !== "error") return "risky";
  return WHOLESALE.includes(harm) ? "unusable" : "partly";
}

/** Which of the checked routes can use the server, worst first. */
export function usabilityOf(findings: readonly Finding[], clients: readonly ClientId[]): Usability[] {
  // A warning that no route is to blame for says nothing of any one of them.
  const harmful = findings
    .filter(
      ({ severity, harm, client }) =>
        harm !== "none" && (client ? severity !== "info" : severity === "error"),
    )
    .sort(compareHarm);
  const groups = new Map<string, Usability>();
  for (const client of clients) {
    const own = harmful.filter((finding) => (finding.client ?? client) === client);
    const [worst] = own;
    const level = worst ? levelOf(worst.severity, worst.harm) : "usable";
    const tools = new Set(own.filter(({ severity }) => severity === "error").map(({ tool }) => tool));
    const reason = worst
      ? harmInWords(worst) + (level === "partly" ? ` in ${count(tools.size, "tool")}` : "")
      : "";
    const group = groups.get(level + reason) ?? { level, clients: [], reason };
    groups.set(level + reason, group);
    group.clients.push(client);
  }
  const levels = Object.keys(USABILITY_LABELS);
  return [...groups.values()].sort((a, b) => levels.indexOf(a.level) - levels.indexOf(b.level));
}

/** The answer to "who is hurt?", in a sentence. `unchecked` counts the tools whose check did not finish. */
export function verdictOf(usability: readonly Usability[], unchecked: number): string {
  const at = (...levels: UsabilityLevel[]): ClientId[] =>
    usability.flatMap(({ level, clients }) => (levels.includes(level) ? clients : []));
  const [unusable, broken] = [at("unusable"), at("unusable", "partly")];
  const total = usability.flatMap(({ clients }) => clients).length;
  const named = (clients: ClientId[]): string =>
    clients.length === total && total > 2 ? `all ${total} clients` : clientsInWords(clients, 3);
  const rest = unchecked > 0 ? ` ${count(unchecked, "tool")} could not be checked.` : "";
  if (broken.length === 0) {
    return unchecked > 0 ? `${rest.trim()} Nothing breaks in the others.` : "Nothing breaks in ordinary use.";
  }
  const isOnly = broken.length === 1 && total > 1;
  if (unusable.length === 0) return `Some tools break ${isOnly ? "only " : ""}in ${named(broken)}.${rest}`;
  const partly = at("partly");
  const others = partly.length > 0 ? `, and some tools break in ${named(partly)}` : "";
  return `The server is unusable ${isOnly ? "only " : ""}in ${named(unusable)}${others}.${rest}`;
}

/** How many tools have no verdict, since their check did not finish. */
export function uncheckedTools(findings: readonly Finding[]): number {
  return new Set(findings.filter(isUnchecked).map(({ tool }) => tool)).size;
}
