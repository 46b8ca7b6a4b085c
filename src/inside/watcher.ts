import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer, type Socket } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { connect, type Remote } from "../runtime/rpc.ts";
import { LOADED_VARIABLE } from "./instrument.ts";
import { type PreloadApi, SOCKET_VARIABLE, socketPort, type WatcherApi } from "./protocol.ts";

/** The built `preload.ts`. The build puts it in the same folder as this code. */
const PRELOAD_FILE = "./inside-preload.cjs";

/** A process that has loaded the preload. */
export interface WatchedProcess extends Remote<PreloadApi> {
  hasServer: boolean;
}

interface Watcher {
  env: Record<string, string>;
  processes: WatchedProcess[];
  loadedFiles(): string[];
  close(): void;
}

/** Listens for the preload on a socket in a folder that only this user can enter. */
export async function startWatcher(nodeOptions = ""): Promise<Watcher> {
  const folder = mkdtempSync(join(tmpdir(), "wiretype-"));
  const path = process.platform === "win32" ? join("\\\\?\\pipe", folder) : join(folder, "socket");
  const processes: WatchedProcess[] = [];
  const listener = createServer((socket) => processes.push(watch(socket)));
  /** Stops listening, and ends every process. */
  const close = (): void => {
    process.off("exit", close);
    listener.close();
    for (const watched of processes) watched.stop();
    rmSync(folder, { recursive: true, force: true });
  };
  process.on("exit", close);
  await once(listener.listen(path), "listening");

  // `--import` would send a CommonJS entry through the loader for ES modules, which breaks ts-node.
  const preload = `--require ${JSON.stringify(fileURLToPath(new URL(PRELOAD_FILE, import.meta.url)))}`;
  const list = join(folder, "loaded");
  // These make a command's Node processes report here.
  const env = { NODE_OPTIONS: `${preload} ${nodeOptions}`, [SOCKET_VARIABLE]: path, [LOADED_VARIABLE]: list };
  const loadedFiles = (): string[] => readFileSync(list, { encoding: "utf8", flag: "a+" }).match(/.+/g) ?? [];
  return { env, processes, loadedFiles, close };
}

function watch(socket: Socket): WatchedProcess {
  const handlers: WatcherApi = {
    serverCreated() {
      watched.hasServer = true;
    },
  };
  const watched: WatchedProcess = {
    hasServer: false,
    ask: connect<PreloadApi>(socketPort(socket), handlers),
    ready: Promise.resolve(),
    crashed: new Promise((resolve) => socket.once("close", () => resolve("The server exited."))),
    // The preload ends its process when the socket closes.
    stop: () => socket.destroy(),
  };
  return watched;
}
