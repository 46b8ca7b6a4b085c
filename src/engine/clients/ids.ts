import { groupBy } from "../lists.ts";
import { compareVersions } from "../rules/versions.ts";
import { releasesOf } from "./releases.ts";
import { ROUTES, type RouteDescriptor } from "./routes.ts";

/** The id of a client, with no version. The code also calls a client a route: a list of stages to the model. */
export type BareClientId = keyof typeof ROUTES;
/** A client in its newest modelled version, or pinned to a version, as in `claude-code@2.1.233`. */
export type ClientId = BareClientId | `${BareClientId}@${string}`;
export type StageId = (typeof ROUTES)[BareClientId]["stages"][number];

export const CLIENT_IDS = Object.keys(ROUTES) as BareClientId[];
export const DEFAULT_CLIENTS: readonly ClientId[] = CLIENT_IDS.filter((id) => descriptorOf(id).isDefault);
/** What `all` stands for: every client but the opt-in modes. */
export const ALL_CLIENTS: readonly BareClientId[] = CLIENT_IDS.filter((id) => !descriptorOf(id).isOptIn);

export const DEFAULT_SERVER_NAME = "server";

/** `spec` is chosen like a client, but it is a check against the MCP specification, and nothing runs in it. */
export function isClient(id: ClientId): boolean {
  return id !== "spec";
}

export function hasAllClients(chosen: readonly ClientId[]): boolean {
  return ALL_CLIENTS.every((id) => chosen.some((each) => bareId(each) === id));
}

/** The opt-in modes that a check of all clients lists apart from its verdict. Empty for a check of fewer clients. */
export function optInModesBeside(chosen: readonly ClientId[]): ClientId[] {
  return hasAllClients(chosen)
    ? CLIENT_IDS.filter((id) => descriptorOf(id).isOptIn && !chosen.includes(id))
    : [];
}

export function bareId(id: ClientId): BareClientId {
  return id.split("@")[0] as BareClientId;
}

/** The version after the `@`, if there is one. */
export function pinnedVersion(id: ClientId): string | undefined {
  return id.split("@")[1];
}

export function descriptorOf(id: ClientId): RouteDescriptor {
  return ROUTES[bareId(id)];
}

export function stageIdsOf(id: ClientId): readonly StageId[] {
  return ROUTES[bareId(id)].stages;
}

/** The name for users, such as "opencode (Google)" or "Claude Code 2.1.233". */
export function clientLabel(id: ClientId): string {
  const { product, variant } = descriptorOf(id);
  return [product, variant && `(${variant})`, pinnedVersion(id)].filter(Boolean).join(" ");
}

/** The name that the variants of one product share, such as "opencode". */
export function productOf(id: ClientId): string {
  return descriptorOf(id).product;
}

/** The version that is simulated. Undefined for a bare id of a product that has no listed releases. */
export function versionOf(id: ClientId): string | undefined {
  return pinnedVersion(id) ?? releasesOf(productOf(id)).at(-1);
}

/** The id with its version written out, so that it means the same in later releases of Wiretype. */
export function pin(id: ClientId, version = versionOf(id)): ClientId {
  return version ? `${bareId(id)}@${version}` : id;
}

/** Why this text is not a `ClientId`, as a sentence. Undefined if it is one. */
export function clientIdProblem(text: string): string | undefined {
  const id = bareId(text as ClientId);
  if (!CLIENT_IDS.includes(id)) return `Choose from: ${CLIENT_IDS.join(", ")}.`;
  if (text === id) return undefined;
  const product = productOf(id);
  const [oldest] = releasesOf(product);
  const version = text.slice(id.length + 1);
  if (!oldest) return `Only one version of ${product} is modelled. Write ${id}, with no version.`;
  if (!/^\d+\.\d+\.\d+$/.test(version)) return `Write the whole version, as in ${pin(id)}.`;
  if (compareVersions(version, oldest) < 0) return `The oldest modelled version of ${product} is ${oldest}.`;
  return undefined;
}

/** What tells a client from the others of its product, such as "Google" or "2.1.233". */
export function variantOf(id: ClientId): string {
  return descriptorOf(id).variant ?? versionOf(id) ?? "default";
}

/** Names each product once: "Mastra (all 3)". It says "Mastra (default)" if another Mastra is `among` those shown. */
export function clientNames(clients: readonly ClientId[], among = clients): string[] {
  return [...groupBy(clients, productOf)].map(([product, ids]) => {
    const isAlone = among.filter((id) => productOf(id) === product).length === 1;
    if (ids.length === 1 && (isAlone || clientLabel(ids[0]) !== product)) return clientLabel(ids[0]);
    const routes = CLIENT_IDS.filter((id) => productOf(id) === product);
    if (routes.length === 1 || !routes.every((id) => ids.includes(id)))
      return `${product} (${ids.map(variantOf).join(", ")})`;
    return `${product} (${routes.length === 2 ? "both" : `all ${routes.length}`})`;
  });
}
