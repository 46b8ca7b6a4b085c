import type { ClientId } from "../../engine/clients/ids.ts";
import { chosenClient } from "../../engine/findings/identity.ts";
import { groupBy } from "../../engine/lists.ts";
import { groupClients } from "../clients/names.ts";
import type { Analysis } from "../compute/results.ts";

export interface ClientColumn {
  kind: string;
  /** The clients that share this column. They have the same results for every tool. */
  clients: ClientId[];
}

/** A column for each client that matches the search, by kind. With `merge`, those with the same results share one. */
export function clientColumns(
  clients: readonly ClientId[],
  { byTool, blockers }: Pick<Analysis, "byTool" | "blockers">,
  { query, merge }: { query: string; merge: boolean },
): ClientColumn[] {
  const problems = new Map<ClientId | null, string[]>(clients.map((id) => [id, []]));
  for (const [row, findings = []] of byTool.entries()) {
    for (const finding of findings) {
      const { severity, cause, harm, schema, pointer } = finding;
      if (severity !== "info")
        problems
          .get(chosenClient(finding))
          ?.push(JSON.stringify([row, severity, cause, harm, schema, pointer]));
    }
  }
  const resultKey = (id: ClientId): string => {
    const blocker = blockers.find(({ client }) => client === id);
    return JSON.stringify([problems.get(id)?.sort(), blocker ? [blocker.tool] : []]);
  };

  return groupClients(clients, query).flatMap(({ title, clients: ids }) =>
    [...groupBy(ids, (id) => (merge ? resultKey(id) : id)).values()].map((same) => ({
      kind: title,
      clients: same,
    })),
  );
}
