/** The entry of a worker in Node. */
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { type MessagePort, parentPort } from "node:worker_threads";
import type { OwnCodeId } from "../case/case.ts";
import type { Contents, LoadedCode } from "../sandbox/protocol.ts";
import { runTask } from "./handlers/tasks.ts";
import { delayOptimization } from "./jit.ts";
import type { OwnerApi, Setup } from "./messages.ts";
import { remoteConverter } from "./remote-converter.ts";
import { connect, onDemand } from "./rpc.ts";
import { setConverterLoader } from "./setup.ts";

async function evaluate(setup: Setup): Promise<LoadedCode> {
  const { code = "", zod = 4, sdk, module: path } = setup;
  const id = setup.converter as OwnCodeId;
  if (path === undefined) return (await import("../sandbox/load.ts")).loadCode({ id, code, zod, sdk });
  const module = await import(pathToFileURL(path).href);
  const { converterFromModule } = await import("../engine/hosts/converters/own.ts");
  return { contents: { gaps: [] }, converter: converterFromModule(basename(path), module) };
}

/** A thread serves one command, so it loads only one converter. */
let evaluated: Promise<LoadedCode> | undefined;

function ownCode(setup: Setup): Promise<LoadedCode> {
  evaluated ??= evaluate(setup);
  return evaluated;
}

const handlers = {
  /** Loads the user's code before any tool is checked, so that a load error is reported once, not per tool. */
  loadOwn: async (setup: Setup): Promise<Contents> => (await ownCode(setup)).contents,
  runTask,
  ...onDemand(() => import("./handlers/files.ts"), ["fixTool"]),
};

export type ThreadApi = typeof handlers;

delayOptimization();
const port = parentPort as MessagePort;
const askOwner = connect<OwnerApi>(
  { post: (message) => port.postMessage(message), listen: (receive) => port.on("message", receive) },
  handlers,
);
setConverterLoader(async (setup) =>
  setup.serverKey
    ? remoteConverter("inside", (request) => askOwner("convert", { setup, request }))
    : (await ownCode(setup)).converter,
);
