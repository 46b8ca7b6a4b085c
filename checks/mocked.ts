// How a catalog and a route differ when the model is a mock.

import type { Tool } from "../src/engine/catalog/types.ts";
import { CLIENT_IDS, type ClientId, pin, versionOf } from "../src/engine/clients/ids.ts";
import type { Route } from "../src/engine/clients/stage.ts";

/** Stored catalogs often write null for a member that the server left out, which would fail every list. */
export function asServed(tool: Tool): Tool {
  const extras = Object.entries(tool.extras ?? {}).filter(([, value]) => value !== null);
  return { ...tool, extras: Object.fromEntries(extras) };
}

/** The route without its provider and its model's rules: a mock takes any tool, and writes the call it is given. */
export function upToProvider(route: Route): Route {
  const stages = route.stages
    .filter(({ kind }) => kind !== "provider")
    .map((stage) => ({ ...stage, rules: stage.rules.filter(({ byModel }) => !byModel) }));
  return { ...route, stages };
}

/** The client to compare with a recording, pinned to its version where several are modelled. */
export function recordedClient(client: string, version: string | undefined): ClientId | undefined {
  const id = CLIENT_IDS.find((known) => known === client);
  return id && versionOf(id) ? pin(id, version) : id;
}
