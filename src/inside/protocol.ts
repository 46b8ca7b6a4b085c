import type { Socket } from "node:net";
import { createInterface } from "node:readline";
import type { Observation, Validators } from "../engine/hosts/observed/types.ts";
import type { Port } from "../runtime/rpc.ts";

/** Names the local socket on which the preload finds Wiretype. */
export const SOCKET_VARIABLE = "WIRETYPE_INSIDE";

/** How far a process has come, in order: it runs on Node, has loaded the SDK, has an `McpServer`. */
export const STAGES = ["node", "sdk", "server"] as const;
export type Stage = (typeof STAGES)[number];

/** What the preload tells Wiretype. */
export interface WatcherApi {
  reached(stage: Stage): void;
}

export interface Sighting extends Observation {
  /** The server still had timers or requests under way, and so may yet register tools. */
  isBusy: boolean;
}

/** What Wiretype asks the preload. */
export interface PreloadApi extends Validators {
  /** Chooses the `McpServer` that has most of these tools, which the validators then speak for. */
  observe(params: { names: string[]; patienceMs: number }): Promise<Sighting>;
}

/** One JSON message to a line. */
export function socketPort(socket: Socket): Port {
  // The other end may go at any time, which its `close` reports.
  socket.on("error", () => {});
  return {
    post: (message) => void socket.write(`${JSON.stringify(message)}\n`),
    listen: (receive) =>
      void createInterface({ input: socket })
        .on("line", (line) => receive(JSON.parse(line)))
        .on("error", () => {}),
  };
}
