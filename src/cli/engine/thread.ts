import { type MessagePort, parentPort } from "node:worker_threads";
import { analyzeTool } from "../../engine/findings/analyze-tool.ts";
import type { Converter } from "../../engine/hosts/converters/types.ts";
import { runCall } from "../../engine/pipeline/call.ts";
import { listTool } from "../../engine/pipeline/listing.ts";
import { prepareTool } from "../../engine/pipeline/prepare.ts";
import { startingSample } from "../../engine/samples/starting.ts";
import { connect } from "../../runtime/rpc.ts";
import type { Pingable } from "../../runtime/supervisor.ts";
import type { ConverterSpec, EngineApi } from "./api.ts";
import { type LoadedConverter, loadConverter } from "./converters.ts";

/** A thread serves one command, and so one converter. */
let loaded: Promise<LoadedConverter> | undefined;

function load(spec: ConverterSpec): Promise<LoadedConverter> {
  loaded ??= loadConverter(spec);
  return loaded;
}

const converterOf = async (spec: ConverterSpec): Promise<Converter> => (await load(spec)).converter;

const handlers: EngineApi & Pingable = {
  ping: () => null,
  load: async ({ converter }) => (await load(converter)).tools,
  analyze: async ({ tool, clients, converter, options }) =>
    analyzeTool(tool, { ...options, clients, converter: await converterOf(converter) }),
  async review({ before, after, clients, converter: spec, options }) {
    const { reviewTool } = await import("../../engine/run/review.ts");
    const converter = await converterOf(spec);
    return reviewTool(before && { tool: before, converter }, after && { tool: after, converter }, {
      ...options,
      clients,
    });
  },
  async fix({ tool, clients, converter, options }) {
    const { fixTool } = await import("../../engine/fixes/index.ts");
    return fixTool(tool, { ...options, clients, converter: await converterOf(converter) });
  },
  list: async ({ tool, client, converter, options }) =>
    listTool(await prepareTool(tool, await converterOf(converter), options), client),
  async call({ tool, client, args, blocker, converter, options }) {
    const prepared = await prepareTool(tool, await converterOf(converter), options);
    return runCall(prepared, client, args ?? startingSample(tool), blocker);
  },
};

const port = parentPort as MessagePort;
connect(
  { post: (message) => port.postMessage(message), listen: (receive) => port.on("message", receive) },
  handlers,
);
