import { CLIENT_IDS, type ClientId, DEFAULT_CLIENTS } from "../clients/ids.ts";
import { chosenClient, kindOf, matchFindings } from "../findings/identity.ts";
import { isAtLeastAsBad } from "../findings/order.ts";
import type { Finding } from "../findings/types.ts";
import { usabilityOf } from "../report/usability.ts";
import { type CatalogTask, check } from "./check.ts";
import type { ClientSelection, Runner, TaskPayload } from "./runner.ts";

/** A warning counts only in a default client, since a plain check will show it. */
function clientsHarmedBy(findings: Finding[]): ClientId[] {
  const clients = findings.flatMap((finding) => {
    const client = chosenClient(finding);
    const counts =
      client && isAtLeastAsBad(finding, { severity: DEFAULT_CLIENTS.includes(client) ? "warning" : "error" });
    return counts ? client : [];
  });
  return [...new Set(clients)];
}

/** The clients that were not chosen, could use the server, and get a new problem when the `only` tools are `fixed`. */
export async function harmedClients<C extends TaskPayload>(
  runner: Runner<C>,
  { clients: chosen = DEFAULT_CLIENTS, ...original }: CatalogTask<C> & ClientSelection,
  fixed: CatalogTask<C>["catalog"],
  only: string[],
): Promise<ClientId[]> {
  // `type-hint` is no product.
  const others = CLIENT_IDS.filter((id) => !chosen.includes(id) && id !== "type-hint");
  if (only.length === 0 || others.length === 0) return [];
  const scope = { ...original, skipsAdvice: true };
  const after = await check(runner, { ...scope, catalog: fixed, clients: others, only });
  const clients = clientsHarmedBy(after.findings);
  if (clients.length === 0) return [];
  // All tools are checked, since any of them may make the server unusable already.
  const before = await check(runner, { ...scope, clients });
  const lost = usabilityOf(before.findings, clients).flatMap((each) =>
    each.level === "unusable" ? each.clients : [],
  );
  // A finding that only moved is not new.
  const { fresh } = matchFindings(after.findings, before.findings, kindOf);
  return clientsHarmedBy(fresh).filter((client) => !lost.includes(client));
}
