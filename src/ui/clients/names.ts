import { CLIENT_IDS, type ClientId, clientLabel, isClient, productOf } from "../../engine/clients/ids.ts";
import { ROUTE_KINDS, ROUTES } from "../../engine/clients/routes.ts";
import { count } from "../../engine/text.ts";

export interface ClientGroup {
  title: string;
  clients: ClientId[];
}

/** The clients that match a search, by kind. */
export function groupClients(clients: readonly ClientId[], query = ""): ClientGroup[] {
  const words = query.toLowerCase().split(/\s+/);
  return Object.entries(ROUTE_KINDS)
    .map(([kind, title]) => ({
      title,
      clients: CLIENT_IDS.filter((id) => clients.includes(id) && ROUTES[id].kind === kind).filter((id) =>
        words.every((word) => `${clientLabel(id)} ${id} ${title}`.toLowerCase().includes(word)),
      ),
    }))
    .filter((group) => group.clients.length > 0);
}

/** The clients' labels. If all variants of a product are in the list, it is named once: "Mastra (all 3)". */
export function clientNames(clients: readonly ClientId[]): string[] {
  const names = clients.map((id) => {
    const routes = CLIENT_IDS.filter((other) => productOf(other) === productOf(id));
    if (routes.length === 1 || !routes.every((route) => clients.includes(route))) return clientLabel(id);
    return `${productOf(id)} (${routes.length === 2 ? "both" : `all ${routes.length}`})`;
  });
  return [...new Set(names)];
}

/** A text such as "10 clients". The specification check is selected like a client, but is not counted. */
export function countClients(clients: readonly ClientId[]): string {
  const { length } = clients.filter(isClient);
  return length > 0 ? count(length, "client") : "the specification";
}
