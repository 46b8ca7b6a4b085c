import type { ClientId } from "../../engine/clients/ids.ts";
import { groupClients } from "../clients/names.ts";
import type { Analysis } from "../compute/results.ts";

export interface ClientColumn {
  kind: string;
  /** They agree on every tool, so the first stands for all. */
  clients: [ClientId, ...ClientId[]];
}

/** A column for each client that a search leaves, by kind. With `merge`, those of a kind that fare alike share one. */
export function clientColumns(
  clients: readonly ClientId[],
  { byTool, blockers }: Pick<Analysis, "byTool" | "blockers">,
  { query, merge }: { query: string; merge: boolean },
): ClientColumn[] {
  const faults = new Map<ClientId | null, string[]>(clients.map((id) => [id, []]));
  for (const [row, findings = []] of byTool.entries()) {
    for (const { client, severity, cause, harm, schema, pointer } of findings)
      if (severity !== "info")
        faults.get(client)?.push(JSON.stringify([row, severity, cause, harm, schema, pointer]));
  }
  const fateOf = (id: ClientId): string => {
    const blocker = blockers.find(({ client }) => client === id);
    return JSON.stringify([faults.get(id)?.sort(), blocker ? [blocker.tool] : []]);
  };

  return groupClients(clients, query).flatMap(({ title, clients: ids }) => {
    const columns = new Map<string, ClientColumn>();
    for (const id of ids) {
      const key = merge ? fateOf(id) : id;
      const column = columns.get(key);
      if (column) column.clients.push(id);
      else columns.set(key, { kind: title, clients: [id] });
    }
    return [...columns.values()];
  });
}
