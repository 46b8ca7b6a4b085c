import { messageOf } from "../../engine/errors.ts";
import type { Validators } from "../../engine/hosts/observed/types.ts";
import { hashText } from "../../engine/text.ts";
import type { Remote } from "../../runtime/rpc.ts";
import { Supervisor } from "../../runtime/supervisor.ts";
import type { InsideServer } from "./inside-server.ts";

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
