import { CLIENT_IDS, type ClientId, DEFAULT_CLIENTS } from "../clients/ids.ts";
import { kindOf, matchFindings } from "../findings/identity.ts";
import type { Finding } from "../findings/types.ts";
import { usabilityOf } from "../report/usability.ts";
import { type CatalogTask, check } from "./check.ts";
import type { ClientSelection, Runner, TaskPayload } from "./runner.ts";

function clientsWithErrors(findings: Finding[]): ClientId[] {
  return [
    ...new Set(findings.flatMap(({ client, severity }) => (client && severity === "error" ? client : []))),
  ];
}

/** The clients that were not chosen, could use the server, and get a new error when the `only` tools are `fixed`. */
export async function harmedClients<C extends TaskPayload>(
  runner: Runner<C>,
  { clients: chosen = DEFAULT_CLIENTS, ...original }: CatalogTask<C> & ClientSelection,
  fixed: CatalogTask<C>["catalog"],
  only: string[],
): Promise<ClientId[]> {
  const others = CLIENT_IDS.filter((id) => !chosen.includes(id));
  if (only.length === 0 || others.length === 0) return [];
  const scope = { ...original, skipsAdvice: true };
  const after = await check(runner, { ...scope, catalog: fixed, clients: others, only });
  const clients = clientsWithErrors(after.findings);
  if (clients.length === 0) return [];
  // All tools are checked, since any of them may make the server unusable already.
  const before = await check(runner, { ...scope, clients });
  const lost = usabilityOf(before.findings, clients).flatMap((each) =>
    each.level === "unusable" ? each.clients : [],
  );
  // A finding that only moved is not new.
  const { fresh } = matchFindings(after.findings, before.findings, kindOf);
  return clientsWithErrors(fresh).filter((client) => !lost.includes(client));
}
