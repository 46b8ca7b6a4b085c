/** The entry of a worker in Node. */
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { type MessagePort, parentPort } from "node:worker_threads";
import type { Tool } from "../engine/catalog/types.ts";
import type { Converter } from "../engine/hosts/converters/types.ts";
import { tasks } from "./handlers/tasks.ts";
import { borrowConverter, type LenderApi } from "./lent-converter.ts";
import type { Setup } from "./messages.ts";
import { onDemand } from "./on-demand.ts";
import { connect } from "./rpc.ts";
import { loadOwnWith } from "./subjects.ts";

interface OwnCode {
  converter: Converter;
  /** Pasted zod schemas are their own catalog. */
  tools?: Tool[];
}

async function evaluate({ converter: id, code = "", module: path }: Setup): Promise<OwnCode> {
  const module =
    path === undefined
      ? (await import("../sandbox/evaluate.ts")).evaluateModule(code)
      : await import(pathToFileURL(path).href);
  if (id === "own-zod") return (await import("../sandbox/zod-source.ts")).zodSource(id, module);
  const { converterFromModule } = await import("../engine/hosts/converters/own.ts");
  return { converter: converterFromModule(path === undefined ? id : basename(path), module) };
}

/** A thread serves one command, and so one converter. */
let evaluated: Promise<OwnCode> | undefined;

function ownCode(setup: Setup): Promise<OwnCode> {
  evaluated ??= evaluate(setup);
  return evaluated;
}

const handlers = {
  ping: (_: null): null => null,
  /** Runs the user's code, so that a fault in it is reported once. */
  loadOwn: async (setup: Setup): Promise<Tool[] | undefined> => (await ownCode(setup)).tools,
  ...tasks,
  ...onDemand(() => import("./handlers/files.ts"), ["fixTool"]),
};

export type ThreadApi = typeof handlers;

const port = parentPort as MessagePort;
const askOwner = connect<LenderApi>(
  { post: (message) => port.postMessage(message), listen: (receive) => port.on("message", receive) },
  handlers,
);
loadOwnWith(async (setup) =>
  setup.isLent ? borrowConverter("inside", askOwner) : (await ownCode(setup)).converter,
);
