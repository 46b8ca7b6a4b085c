import { ROUTES, type RouteDescriptor } from "./routes.ts";

/** The id of a client. The code also calls a client a route: a list of stages from the server to the model. */
export type ClientId = keyof typeof ROUTES;
export type StageId = (typeof ROUTES)[ClientId]["stages"][number];

export const CLIENT_IDS = Object.keys(ROUTES) as ClientId[];
export const CLIENT_LABELS = Object.fromEntries(CLIENT_IDS.map((id) => [id, ROUTES[id].label])) as Record<
  ClientId,
  string
>;
export const DEFAULT_CLIENTS: readonly ClientId[] = CLIENT_IDS.filter(
  (id) => (ROUTES[id] as RouteDescriptor).isDefault,
);

export const DEFAULT_SERVER_NAME = "server";

/** `spec` is chosen like a client, but it is a check against the MCP specification, and nothing runs in it. */
export function isClient(id: ClientId): boolean {
  return id !== "spec";
}
