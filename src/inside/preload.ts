/** Node loads this, through `NODE_OPTIONS`, into each process that the server's command starts. */
import Module, { register } from "node:module";
import { connect as connectSocket } from "node:net";
import { isMainThread } from "node:worker_threads";
import { ORIGINAL } from "../engine/hosts/observed/zod-internals.ts";
import { connect } from "../runtime/rpc.ts";
import { rememberCaller } from "./call-sites.ts";
import { recordConversion } from "./conversions.ts";
import { instrument, isLibraryFile, PROBES_KEY, type Probes, reportLoaded } from "./instrument.ts";
import { SOCKET_VARIABLE, socketPort, type WatcherApi } from "./protocol.ts";
import { preloadApi, trackServers } from "./servers.ts";

/** The built `module-hooks.ts`. The build puts it in the same folder as this code. */
const HOOKS_FILE = "./inside-hooks.js";

interface Compiler {
  _compile(source: string, file: string, ...rest: unknown[]): unknown;
}

function start(socketPath: string): void {
  const socket = connectSocket(socketPath).unref();
  // The server must not outlive Wiretype, even if Wiretype is killed.
  socket.once("connect", () => socket.once("close", () => process.kill(process.pid, "SIGKILL")));
  const ask = connect<WatcherApi>(socketPort(socket), preloadApi);

  const probes: Probes = {
    schemaCreated(schema, definition) {
      rememberCaller(schema, probes.schemaCreated);
      // zod 4 creates its checks and errors in the same way, and those have no type.
      if (definition?.type || definition?.typeName) definition[ORIGINAL] ??= schema;
    },
    convert: recordConversion,
    serverDefined: ({ prototype }) => trackServers(prototype, () => void ask("serverCreated", null)),
  };
  Object.defineProperty(globalThis, Symbol.for(PROBES_KEY), { value: probes, configurable: true });
  process.setSourceMapsEnabled(true);

  register(HOOKS_FILE, import.meta.url);
  // Module hooks do not see files that `require` loads.
  const commonJs = Module.prototype as unknown as Compiler;
  const compile = commonJs._compile;
  commonJs._compile = function (source, file, ...rest) {
    reportLoaded(file);
    return compile.call(this, isLibraryFile(file) ? instrument(source, file) : source, file, ...rest);
  };
}

const socketPath = process.env[SOCKET_VARIABLE];
if (socketPath && isMainThread) start(socketPath);
