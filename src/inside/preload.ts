/** Node loads this, through `NODE_OPTIONS`, into each process that the server's command starts. */
import Module, { register } from "node:module";
import { connect as connectSocket } from "node:net";
import { isMainThread } from "node:worker_threads";
import { connect } from "../runtime/rpc.ts";
import { rememberCaller } from "./call-sites.ts";
import { instrument, isLibraryFile, PROBES_KEY, type Probes } from "./instrument.ts";
import { SOCKET_VARIABLE, type Stage, socketPort, type WatcherApi } from "./protocol.ts";
import { preloadApi, trackServers } from "./servers.ts";

/** The build puts it beside this file. */
const HOOKS_FILE = "./inside-hooks.js";

interface Compiler {
  _compile(source: string, file: string, ...rest: unknown[]): unknown;
}

function start(socketPath: string): void {
  const socket = connectSocket(socketPath).unref();
  // However Wiretype ends, the server does not outlive it.
  socket.once("connect", () => socket.once("close", () => process.kill(process.pid, "SIGKILL")));
  const ask = connect<WatcherApi>(socketPort(socket), preloadApi);
  const reached = (stage: Stage): void => void ask("reached", stage);
  reached("node");

  const probes: Probes = {
    schemaMade: (schema) => rememberCaller(schema, probes.schemaMade),
    sdkLoaded: () => reached("sdk"),
    serverDefined({ prototype }) {
      reached("sdk");
      trackServers(prototype, () => reached("server"));
    },
  };
  Object.defineProperty(globalThis, Symbol.for(PROBES_KEY), { value: probes, configurable: true });
  process.setSourceMapsEnabled(true);

  register(HOOKS_FILE, import.meta.url);
  // Those hooks do not see what `require` loads.
  const commonJs = Module.prototype as unknown as Compiler;
  const compile = commonJs._compile;
  commonJs._compile = function (source, file, ...rest) {
    return compile.call(this, isLibraryFile(file) ? instrument(source, file) : source, file, ...rest);
  };
}

const socketPath = process.env[SOCKET_VARIABLE];
if (socketPath && isMainThread) start(socketPath);
