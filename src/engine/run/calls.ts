import type { ClientId } from "../clients/ids.ts";
import { messageOf } from "../errors.ts";
import type { JsonObject } from "../json/value.ts";
import { type Emitted, findBlocker, joinListed, type ListedTool } from "../pipeline/listing.ts";
import type { CallResult } from "../pipeline/types.ts";
import type { CatalogTask } from "./check.ts";
import { type Carried, type Runner, sweep, type Watch } from "./runner.ts";

export interface ListRequest<C extends Carried> extends CatalogTask<C> {
  client?: ClientId;
}

export interface CallRequest<C extends Carried> extends ListRequest<C> {
  tool: C["tool"];
  /** Without them, the call is the one that the playground starts with. */
  args?: JsonObject;
}

/** What the server publishes or, with a client, what that client's model sees. */
export async function emitCatalog<C extends Carried>(
  runner: Runner<C>,
  request: ListRequest<C>,
  watch?: Watch<ListedTool>,
): Promise<Emitted> {
  return joinListed(await listTools(runner, request, watch), request.client);
}

/** One call to one tool. The rest of the catalog counts too, since one bad tool can block them all. */
export async function simulateCall<C extends Carried>(
  runner: Runner<C>,
  { catalog, client = "spec", ...call }: CallRequest<C>,
  watch?: Watch<ListedTool>,
): Promise<CallResult> {
  const listed = await listTools(runner, { catalog, setup: call.setup, client }, watch);
  return runner.run("callTool", { ...call, client, blocker: findBlocker(listed, client) }, watch?.signal);
}

function listTools<C extends Carried>(
  runner: Runner<C>,
  { catalog, ...task }: ListRequest<C>,
  watch?: Watch<ListedTool>,
): Promise<ListedTool[]> {
  const list = (tool: C["tool"]): Promise<ListedTool> =>
    runner
      .run("listTool", { ...task, tool }, watch?.signal)
      .catch((error) => ({ entry: { name: tool.name, reason: messageOf(error) } }));
  return sweep(runner, catalog.tools, list, watch);
}
