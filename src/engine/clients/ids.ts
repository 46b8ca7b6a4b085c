import { ROUTES, type RouteDescriptor } from "./routes.ts";

/** Users call a route a client. */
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
