import { setTimeout as sleep } from "node:timers/promises";
import { observeServer } from "../engine/hosts/observed/observe.ts";
import type { McpServerInternals } from "../engine/hosts/observed/sdk-internals.ts";
import type { Validators } from "../engine/hosts/observed/types.ts";
import { validatorsOf } from "../engine/hosts/observed/validators.ts";
import { callSitesOf, rememberCaller } from "./call-sites.ts";
import type { PreloadApi } from "./protocol.ts";

type Method = (this: McpServerInternals, ...args: unknown[]) => unknown;

/** `connect` reveals a server that has no tools yet. `_createRegisteredTool` reveals tools that are tasks. */
const WATCHED_METHODS = ["tool", "registerTool", "_createRegisteredTool", "connect"];

/** The kinds of Node resources that an idle server keeps open. Any other kind means that it is still working. */
const IDLE_RESOURCES = ["PipeWrap", "TTYWrap", "TCPServerWrap", "FSEventWrap", "StatWatcher"];
const POLL_MS = 20;

const servers = new Set<McpServerInternals>();
let validators: Validators;

/** Records each `McpServer` of this class, and where each of its tools is registered. */
export function trackServers(prototype: object, onServer: () => void): void {
  const methods = prototype as Record<string, Method | undefined>;
  for (const name of WATCHED_METHODS) {
    const method = methods[name];
    if (!method) continue;
    methods[name] = function watched(...args) {
      if (!servers.has(this)) onServer();
      servers.add(this);
      const result = method.apply(this, args);
      const tool = typeof args[0] === "string" && this._registeredTools[args[0]];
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
  return [...servers].reduce((best, server) => (score(server) >= score(best) ? server : best));
}

export const preloadApi: PreloadApi = {
  async observe({ names, maxWaitMs }) {
    // Tools may be registered late, after a timer or a request.
    const deadline = Date.now() + maxWaitMs;
    while (isBusy() && Date.now() < deadline) await sleep(POLL_MS, undefined, { ref: false });
    const server = bestMatchingServer(names);
    validators = validatorsOf(server);
    return { isBusy: isBusy(), ...(await observeServer(server, callSitesOf)) };
  },
  validateCall: (params) => validators.validateCall(params),
  validateResult: (params) => validators.validateResult(params),
};
