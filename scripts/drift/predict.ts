import type { Tool } from "../../src/engine/catalog/types.ts";
import { takesAll } from "../../src/engine/clients/blockers.ts";
import { passTool } from "../../src/engine/clients/passage.ts";
import { sendCall } from "../../src/engine/clients/send.ts";
import type { Route } from "../../src/engine/clients/stage.ts";
import { SERVER_NAME } from "./agents.ts";
import type { Fate, Trial } from "./observe.ts";

/** Stored catalogs often write null for a member that the server left out, which would fail every list. */
export function asServed(tool: Tool): Tool {
  const extras = Object.entries(tool.extras ?? {}).filter(([, value]) => value !== null);
  return { ...tool, extras: Object.fromEntries(extras) };
}

/** The route without its provider, since a mock model takes whatever it is sent. */
export function upToProvider(route: Route): Route {
  return { ...route, stages: route.stages.filter(({ kind }) => kind !== "provider") };
}

/** What Wiretype says becomes of a trial. */
export function predict(route: Route, { tool, calls }: Trial): Fate {
  const passage = passTool(upToProvider(route), tool, SERVER_NAME);
  const { sent, blockedBy } = passage.view;
  if (!sent) return { sent: blockedBy && takesAll(blockedBy) ? "lost" : "dropped", received: [] };
  return {
    sent: { name: sent.name, schema: sent.schema, strict: sent.strict },
    received: calls.map((args) => sendCall(passage, args).sent),
  };
}
