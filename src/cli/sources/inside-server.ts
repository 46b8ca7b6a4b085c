import { messageOf } from "../../engine/errors.ts";
import type { ToolInside } from "../../engine/hosts/observed/types.ts";
import { type Sighting, STAGES, type Stage } from "../../inside/protocol.ts";
import { startWatcher, type WatchedProcess } from "../../inside/watcher.ts";
import { RejectedRequest } from "../../live/ask.ts";
import { type LiveList, liveListOf } from "../../live/list-tools.ts";
import { Supervisor } from "../../runtime/supervisor.ts";
import { InputError } from "../output.ts";
import type { ServerCommand } from "./server-process.ts";
import { listStdioServer, startStdioServer } from "./stdio.ts";

/** How long a server that is still at work may take to register further tools, and its first one. */
const PATIENCE_MS = { more: 1500, first: 10_000 };

/** A stdio server that runs with the preload. */
export interface InsideServer {
  list: LiveList;
  /** Absent where the inside cannot be seen; `stage` then says how far the preload got. */
  view?: { tools: ToolInside[]; isBusy: boolean; process: WatchedProcess };
  stage: Stage | undefined;
  stop(): Promise<void>;
}

export async function startInsideServer(command: ServerCommand, timeoutMs: number): Promise<InsideServer> {
  const watcher = await startWatcher(command.env?.NODE_OPTIONS ?? process.env.NODE_OPTIONS);
  const server = startStdioServer({ ...command, env: { ...command.env, ...watcher.env } }, timeoutMs);
  const stop = (): Promise<void> => server.stop().finally(watcher.close);
  try {
    // A rejected list is what a schema that cannot be published looks like from outside.
    const outside = await server.list().catch(async (error: InputError) => {
      if (error.cause instanceof RejectedRequest) return error;
      await stop();
      throw await explainStartFailure(error, command, timeoutMs);
    });
    const names = outside instanceof Error ? [] : namesIn(JSON.parse(outside.text).tools);
    const stage = STAGES.findLast((each) => watcher.processes.some((watched) => watched.stage === each));
    const seen = await server.withComplaints(bestSighting(watcher.processes, names, timeoutMs));
    if (!seen) {
      if (outside instanceof Error) throw outside;
      return { list: outside, stage, stop };
    }
    const { listed, tools, isBusy, process } = seen;
    // What went over the wire is the truth, unless it failed or tools have come since.
    const isCurrent = !(outside instanceof Error) && namesIn(listed).every((name) => names.includes(name));
    const list = isCurrent ? outside : liveListOf({ tools: listed }, server.secrets);
    return { list, view: { tools, isBusy, process }, stage, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

/** Runs the server without the preload, to find out which of the two failed. */
async function explainStartFailure(
  failure: InputError,
  command: ServerCommand,
  timeoutMs: number,
): Promise<InputError> {
  return listStdioServer(command, timeoutMs).then(
    () =>
      new InputError(
        "Wiretype's preload for `--inside` failed: the server lists its tools without it. Check it without `--inside`, and please report this with your Node version.",
        [`With the preload: ${failure.message}`, ...failure.details],
      ),
    (serverFailure: InputError) => serverFailure,
  );
}

function namesIn(tools: unknown[]): string[] {
  return tools.map((tool) => String((tool as { name?: unknown } | null)?.name));
}

/** A command may start several servers, as a gateway does. The one that listed these tools is meant. */
async function bestSighting(
  processes: WatchedProcess[],
  names: string[],
  timeoutMs: number,
): Promise<(Sighting & { process: WatchedProcess }) | undefined> {
  const patienceMs = Math.min(names.length > 0 ? PATIENCE_MS.more : PATIENCE_MS.first, timeoutMs);
  for (const process of processes.filter(({ stage }) => stage === "server")) {
    const limit = { timeLimitMs: patienceMs + timeoutMs, timeoutHint: "The server did not answer." };
    const sighting = await new Supervisor(() => process, limit)
      .request("observe", { names, patienceMs })
      .catch((error) => {
        throw new Error(`The server's tools could not be read from the inside. ${messageOf(error)}`);
      });
    if (sighting.tools.some(({ name }) => names.length === 0 || names.includes(name)))
      return { ...sighting, process };
  }
  return undefined;
}
