import { upToProvider } from "../../checks/mocked.ts";
import { takesAll } from "../../src/engine/clients/blockers.ts";
import { routeTool } from "../../src/engine/clients/routed-tool.ts";
import { sendCall } from "../../src/engine/clients/send.ts";
import type { Route } from "../../src/engine/clients/stage.ts";
import { SERVER_NAME } from "./agents.ts";
import type { Fate, Trial } from "./observe.ts";

/** What Wiretype says becomes of a trial. */
export function predict(route: Route, { tool, calls }: Trial): Fate {
  const routed = routeTool(upToProvider(route), tool, SERVER_NAME);
  const { sent, blockedBy } = routed.view;
  if (!sent) return { sent: blockedBy && takesAll(blockedBy) ? "lost" : "dropped", received: [] };
  return {
    sent: { name: sent.name, schema: sent.schema, strict: sent.strict },
    received: calls.map((args) => sendCall(routed, args).sent),
  };
}
