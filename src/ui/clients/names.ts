import {
  CLIENT_IDS,
  type ClientId,
  clientLabel,
  descriptorOf,
  pin,
  productOf,
  variantOf,
  versionOf,
} from "../../engine/clients/ids.ts";
import { releasesOf } from "../../engine/clients/releases.ts";
import { ROUTE_KINDS } from "../../engine/clients/routes.ts";
import { groupBy } from "../../engine/lists.ts";
import { compareVersions } from "../../engine/rules/versions.ts";
import type { Option } from "../widgets/controls.tsx";

/** Every client, followed by the pinned versions that are among `chosen`. */
export function everyClient(chosen: readonly ClientId[]): ClientId[] {
  return [...new Set([...CLIENT_IDS, ...chosen])];
}

/** The clients by kind. The variants and versions of one product are next to each other. */
export function groupClients(clients: readonly ClientId[]): { title: string; clients: ClientId[] }[] {
  const ordered = [...groupBy(everyClient(clients), productOf).values()].flat();
  return Object.entries(ROUTE_KINDS)
    .map(([kind, title]) => ({
      title,
      clients: ordered.filter((id) => clients.includes(id) && descriptorOf(id).kind === kind),
    }))
    .filter((group) => group.clients.length > 0);
}

/** The options of the client select. A product with variants or versions has a group of its own, after its kind. */
export function clientOptions(selected: ClientId): Option<ClientId>[] {
  return groupClients(everyClient([selected])).flatMap(({ title, clients }) => {
    const products = [...groupBy(clients, productOf)].map(([product, ids]) => {
      const labels = new Map(versionRanges(ids[0]).map(([id, range]) => [id, `${product} ${range}`]));
      for (const id of ids) if (!labels.has(id)) labels.set(id, clientLabel(id));
      return [...labels].map(
        ([id, label]): Option<ClientId> => [id, label, labels.size > 1 ? product : title],
      );
    });
    return products.sort((a, b) => Number(a.length > 1) - Number(b.length > 1)).flat();
  });
}

/** Such as "Google", or "2.1.190–245": the range of versions that behave like this one. */
export function variantLabel(id: ClientId): string {
  const covers = ([last]: [ClientId, string]): boolean =>
    compareVersions(versionOf(last) ?? "", versionOf(id) ?? "") >= 0;
  return versionRanges(id).findLast(covers)?.[1] ?? variantOf(id);
}

/** One id for each range of versions that behave alike, newest first. The newest is the bare id. */
function versionRanges(id: ClientId): [id: ClientId, range: string][] {
  const [oldest, ...lasts] = releasesOf(productOf(id));
  const ranges = lasts.map((last, index): [ClientId, string] => {
    const first = lasts[index - 1]?.replace(/\d+$/, (patch) => String(Number(patch) + 1)) ?? oldest;
    return [last === versionOf(id) ? id : pin(id, last), `${first}–${last.split(".").at(-1)}`];
  });
  return ranges.reverse();
}
