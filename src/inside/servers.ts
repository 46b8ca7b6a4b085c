import { setTimeout as sleep } from "node:timers/promises";
import type { ZodType } from "zod";
import { observeServer } from "../engine/hosts/observed/observe.ts";
import {
  asMcpServer,
  listServerTools,
  type McpServerInternals,
} from "../engine/hosts/observed/sdk-internals.ts";
import type { Validators } from "../engine/hosts/observed/types.ts";
import { validatorsOf } from "../engine/hosts/observed/validators.ts";
import { callSitesOf, rememberCaller } from "./call-sites.ts";
import { followTools, type ListedTool } from "./conversions.ts";
import type { PreloadApi } from "./protocol.ts";

type Method = (this: object, ...args: unknown[]) => unknown;

/** `connect` reveals a server with no registered tools. `_createRegisteredTool` reveals tools that are tasks. */
const WATCHED_METHODS = ["tool", "registerTool", "_createRegisteredTool", "connect"];

/** The kinds of Node resources that an idle server keeps open. Any other kind means that it is still working. */
const IDLE_RESOURCES = ["PipeWrap", "TTYWrap", "TCPServerWrap", "FSEventWrap", "StatWatcher"];
const POLL_MS = 20;

/** By low-level `Server`, which each `McpServer` holds. */
const servers = new Map<object, McpServerInternals>();
let validators: Validators;

/** Records each server of this class, and where each of its tools is registered. */
export function trackServers(prototype: object, onServer: () => void): void {
  const methods = prototype as Record<string, Method | undefined>;
  for (const name of WATCHED_METHODS) {
    const method = methods[name];
    if (!method) continue;
    methods[name] = function watched(...args) {
      if (servers.size === 0) onServer();
      const owner = asMcpServer(this);
      if (!servers.has(owner.server)) servers.set(owner.server, owner);
      const result = method.apply(this, args);
      const tool = typeof args[0] === "string" && owner._registeredTools[args[0]];
      if (tool) rememberCaller(tool, watched);
      return result;
    };
  }
}

function isBusy(): boolean {
  return process.getActiveResourcesInfo().some((resource) => !IDLE_RESOURCES.includes(resource));
}

/** A process may have several servers, such as one for each transport. */
function bestMatchingServer(names: string[]): McpServerInternals {
  const score = ({ _registeredTools, server }: McpServerInternals): number =>
    2 * names.filter((name) => name in _registeredTools).length + (server.transport ? 1 : 0);
  return [...servers.values()].reduce((best, server) => (score(server) >= score(best) ? server : best));
}

/** Presents a server that lists its tools by itself as one that registered the zod behind them. */
async function withConvertedTools(owner: McpServerInternals): Promise<McpServerInternals> {
  const followed = await followTools(() => listServerTools(owner) as Promise<ListedTool[]>);
  const tools = followed.map(([listed]) => listed);
  const registered = followed.flatMap(([{ name }, tool]) => (tool ? [[name, tool]] : []));
  const _requestHandlers = new Map([["tools/list", async () => ({ tools })]]);
  return {
    server: Object.assign(Object.create(owner.server), { _requestHandlers }),
    isAssumed: true,
    _registeredTools: Object.fromEntries(registered),
    validateToolInput: async ({ inputSchema }, args) =>
      (inputSchema as ZodType | undefined)?.parseAsync(args),
    // Few such servers validate their results.
    validateToolOutput: async () => {},
  };
}

export const preloadApi: PreloadApi = {
  async observe({ names, maxWaitMs }) {
    // Tools may be registered late, after a timer or a request.
    const deadline = Date.now() + maxWaitMs;
    while (isBusy() && Date.now() < deadline) await sleep(POLL_MS, undefined, { ref: false });
    const best = bestMatchingServer(names);
    const isListed = (name: string): boolean => names.length === 0 || names.includes(name);
    const server = Object.keys(best._registeredTools).some(isListed) ? best : await withConvertedTools(best);
    validators = validatorsOf(server);
    return { isBusy: isBusy(), ...(await observeServer(server, callSitesOf)) };
  },
  validateCall: (params) => validators.validateCall(params),
  validateResult: (params) => validators.validateResult(params),
};
