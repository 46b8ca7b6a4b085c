import { messageOf } from "../../engine/errors.ts";
import type { ToolInside, Validators } from "../../engine/hosts/observed/types.ts";
import { hashText } from "../../engine/text.ts";
import type { ServerSnapshot } from "../../inside/protocol.ts";
import { startWatcher, type WatchedProcess } from "../../inside/watcher.ts";
import { RejectedRequest } from "../../live/error.ts";
import { type LiveList, liveListOf } from "../../live/list-tools.ts";
import { hideInReply, requestWithSecretsHidden } from "../../live/secrets/replies.ts";
import type { Remote } from "../../runtime/rpc.ts";
import { Supervisor } from "../../runtime/supervisor.ts";
import { InputError } from "../output.ts";
import type { ServerCommand } from "./server-process.ts";
import { listStdioServer, startStdioServer } from "./stdio.ts";

/** How long a busy server may take to register more tools, or its first one. */
const MAX_WAIT_MS = { more: 1500, first: 10_000 };

/** A stdio server that runs with `inside/preload.ts`, which lets us read its zod schemas. */
export interface InsideServer {
  list: LiveList;
  /** What the preload found in the server. Absent if it found no zod. */
  view?: { tools: ToolInside[]; isBusy: boolean; process: WatchedProcess };
  /** Every Node process of its command. */
  processes: WatchedProcess[];
  stop(): Promise<void>;
}

export async function startInsideServer(
  command: ServerCommand,
  timeoutMs: number,
  onLoad: (file: string) => void = () => {},
): Promise<InsideServer> {
  const watcher = await startWatcher(command.env?.NODE_OPTIONS ?? process.env.NODE_OPTIONS);
  const server = startStdioServer({ ...command, env: { ...command.env, ...watcher.env } }, timeoutMs);
  const stop = (): Promise<void> => server.stop().finally(watcher.close);
  const reportFiles = (): void => watcher.loadedFiles().forEach(onLoad);
  try {
    // The server rejects `tools/list` if it cannot publish a schema. Continue: the preload can find which one.
    const listing = server.list().finally(reportFiles);
    const outside = await listing.catch(async (error: InputError) => {
      if (error.cause instanceof RejectedRequest) return error;
      await stop();
      throw await explainStartFailure(error, command, timeoutMs);
    });
    const names = outside instanceof Error ? [] : namesIn(JSON.parse(outside.text).tools);
    const { processes } = watcher;
    const observed = await server.withServerOutput(observeMatchingServer(processes, names, timeoutMs));
    reportFiles();
    if (!observed) {
      if (outside instanceof Error) throw outside;
      return { list: outside, processes, stop };
    }
    const { listed, tools, isBusy, process } = observed;
    // Prefer the real `tools/list` response, unless it failed or more tools were registered since.
    const isCurrent = !(outside instanceof Error) && namesIn(listed).every((name) => names.includes(name));
    const list = isCurrent ? outside : liveListOf({ tools: listed }, server.secrets);
    const ask: WatchedProcess["ask"] = (method, params) =>
      requestWithSecretsHidden(server.secrets, params, (real) => process.ask(method, real));
    const view = { tools: hideInReply(tools, server.secrets), isBusy, process: { ...process, ask } };
    return { list, view, processes, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Starts the server again without the preload, and throws the server's own error if it still fails. */
async function explainStartFailure(
  failure: InputError,
  command: ServerCommand,
  timeoutMs: number,
): Promise<InputError> {
  await listStdioServer(command, timeoutMs);
  return new InputError(
    "Wiretype's preload for `--inside` failed: the server lists its tools without it. Check it without `--inside`, and please report this with your Node version.",
    [`With the preload: ${failure.message}`, ...failure.details],
  );
}

export function namesIn(tools: unknown[]): string[] {
  return tools.map((tool) => String((tool as { name?: unknown } | null)?.name));
}

/** A command may start several servers, as a gateway does. Picks the one that has the listed tools. */
async function observeMatchingServer(
  processes: WatchedProcess[],
  names: string[],
  timeoutMs: number,
): Promise<(ServerSnapshot & { process: WatchedProcess }) | undefined> {
  const maxWaitMs = Math.min(names.length > 0 ? MAX_WAIT_MS.more : MAX_WAIT_MS.first, timeoutMs);
  for (const process of processes.filter(({ hasServer }) => hasServer)) {
    const limit = { timeLimitMs: maxWaitMs + timeoutMs, timeoutHint: "The server did not answer." };
    const snapshot = await new Supervisor(() => process, limit)
      .request("observe", { names, maxWaitMs })
      .catch((error) => {
        throw new Error(`The server's tools could not be read from the inside. ${messageOf(error)}`);
      });
    if (snapshot.tools.some(({ name }) => names.length === 0 || names.includes(name)))
      return { ...snapshot, process };
  }
  return undefined;
}

interface Options {
  restart(): Promise<InsideServer>;
  timeLimitMs: number;
  /** True in the playground. A time-out then blocks only that same call, not every call to the tool. */
  isInteractive: boolean;
}

/** A server's validators under a time limit. After one hangs or exits, the next request restarts the server. */
export function superviseValidators(
  first: InsideServer,
  { restart, timeLimitMs, isInteractive }: Options,
): Validators & { close(): Promise<void> } {
  let server: Promise<InsideServer> | undefined;
  const stopServer = async (): Promise<void> => (server ? await server.catch(() => null) : first)?.stop();
  const spawn = (): Remote<Validators> => {
    // The old server ends first, because it may hold a port or a lock.
    server = server ? stopServer().then(restart) : Promise.resolve(first);
    const ready = server.then(({ view }) => {
      if (!view) throw new Error("The server was restarted, and its tools can no longer be read.");
      return view.process;
    });
    return {
      ready,
      crashed: ready.then(({ crashed }) => crashed, messageOf),
      ask: async (method, params) => (await ready).ask(method, params as never) as never,
      stop: () => void stopServer(),
    };
  };
  const timeoutHint = "A refinement or transform of its zod schema did not finish.";
  const supervisor = new Supervisor(spawn, { timeLimitMs, timeoutHint });
  // A time-out delays all other tools, so later requests with the same key fail at once.
  const keyOf = (params: { tool: string }, method: string): string =>
    `${method} ${isInteractive ? hashText(JSON.stringify(params)) : params.tool}`;
  return {
    validateCall: (params) => supervisor.request("validateCall", params, { key: keyOf(params, "call") }),
    validateResult: (params) =>
      supervisor.request("validateResult", params, { key: keyOf(params, "result") }),
    close() {
      supervisor.stop();
      return stopServer();
    },
  };
}
