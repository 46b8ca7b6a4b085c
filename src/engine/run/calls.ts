import { hasFailed } from "../catalog/types.ts";
import { numberNames } from "../clients/blockers.ts";
import type { ClientId } from "../clients/ids.ts";
import { loadRoute } from "../clients/load.ts";
import type { Blocker } from "../clients/types.ts";
import { messageOf } from "../errors.ts";
import { type Emitted, findBlocker, joinListed, type ListedTool } from "../pipeline/listing.ts";
import type { CallResult } from "../pipeline/types.ts";
import { code } from "../text.ts";
import { type CatalogTask, checkList } from "./check.ts";
import { type CallInput, type Runner, sweep, type TaskPayload, type ToolTask, type Watch } from "./runner.ts";

interface ListRequest<C extends TaskPayload> extends CatalogTask<C> {
  client?: ClientId;
}

/** The tool list as the server publishes it or, with `client`, as the model gets it or (`sent`) the client sends it. */
export async function emitCatalog<C extends TaskPayload>(
  runner: Runner<C>,
  { sent, ...request }: ListRequest<C> & { sent?: boolean },
  watch?: Watch<ListedTool>,
): Promise<Emitted> {
  const { listed, blocker } = await listCatalog(runner, request, watch);
  const emitted = await joinListed(listed, blocker, sent);
  if (!request.client) return emitted;
  const names = numberNames(
    await loadRoute(request.client),
    emitted.tools.map(({ name, sentName }) => sentName ?? name),
  );
  return { ...emitted, tools: emitted.tools.map((tool, index) => ({ ...tool, sentName: names[index] })) };
}

/** One call to one tool. The rest of the catalog counts too, since one bad tool can block them all. */
export async function simulateCall<C extends TaskPayload>(
  runner: Runner<C>,
  { catalog, client = "spec", ...call }: ListRequest<C> & ToolTask<C> & CallInput,
  watch?: Watch<ListedTool>,
): Promise<CallResult> {
  const listing = await listCatalog(runner, { catalog, setup: call.setup, client }, watch);
  const blocker = listing.blocker ?? listing.shadowed.find(({ tool }) => tool === call.tool.name);
  const failures = catalog.exchanges?.filter((each) => each.tool === call.tool.name && hasFailed(each));
  const result = await runner.run("callTool", { ...call, client, blocker, failures }, watch?.signal);
  const unknown = listing.listed.find(({ entry }) => "reason" in entry && entry.isUnchecked)?.entry;
  if (unknown && "reason" in unknown && client !== "spec" && result.outcome !== "blocked")
    throw new Error(`${code(unknown.name)} could not be checked, and may block this call. ${unknown.reason}`);
  return result;
}

async function listCatalog<C extends TaskPayload>(
  runner: Runner<C>,
  { catalog, ...task }: ListRequest<C>,
  watch?: Watch<ListedTool>,
): Promise<{ listed: ListedTool[]; blocker?: Blocker; shadowed: Blocker[] }> {
  const list = (tool: C["tool"]): Promise<ListedTool> =>
    runner
      .run("listTool", { ...task, tool }, watch?.signal)
      .catch((error) => ({ entry: { name: tool.name, reason: messageOf(error), isUnchecked: true } }));
  const listed = await sweep(runner, catalog.tools, list, watch);
  const { client, setup } = task;
  if (!client) return { listed, shadowed: [] };
  const published = listed.map((each) => each.published ?? null);
  const whole = await checkList(runner, { catalog, setup, published, clients: [client] }, watch?.signal);
  return { listed, blocker: findBlocker(listed, client, whole.blockers), shadowed: whole.shadowed };
}
