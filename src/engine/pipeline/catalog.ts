import type { Catalog } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import type { ConverterId } from "../hosts/converters/ids.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import type { Converter } from "../hosts/converters/types.ts";
import { isObject, type JsonObject, toJson } from "../json/value.ts";
import { runCall } from "./call.ts";
import { checkedCatalog, checkSettings } from "./library-input.ts";
import { type Emitted, findBlocker, joinListed, listTool } from "./listing.ts";
import { prepareTool } from "./prepare.ts";
import type { CallResult, PipelineOptions, PreparedTool } from "./types.ts";

interface EmitOptions extends PipelineOptions {
  converter?: ConverterId | Converter;
  client?: ClientId;
}

export interface SimulateOptions extends EmitOptions {
  tool: string;
  args: JsonObject;
}

/** One call to one tool. The rest of the catalog counts too, since one bad tool can block them all. */
export async function simulate(given: Catalog, options: SimulateOptions): Promise<CallResult> {
  const catalog = checkedCatalog(given);
  checkSettings(options, "client");
  if (typeof options.tool !== "string") throw new TypeError("`tool` must be the name of a tool.");
  const args = toJson(options.args);
  if (!isObject(args)) throw new TypeError("`args` must be an object: the call's arguments, already parsed.");
  const index = catalog.tools.findIndex(({ name }) => name === options.tool);
  if (index < 0) throw new Error(`The catalog has no tool named ${JSON.stringify(options.tool)}.`);
  const client = options.client ?? "spec";
  const prepared = await prepareAll(catalog, options);
  const blocker = findBlocker(
    prepared.map((each) => listTool(each, client)),
    client,
  );
  return runCall(prepared[index] as PreparedTool, client, args, blocker);
}

/** What the server publishes or, with a client, what that client's model sees. */
export async function emit(catalog: Catalog, options: EmitOptions = {}): Promise<Emitted> {
  const prepared = await prepareAll(catalog, options);
  return joinListed(
    prepared.map((each) => listTool(each, options.client)),
    options.client,
  );
}

async function prepareAll(catalog: Catalog, options: EmitOptions): Promise<PreparedTool[]> {
  const converter = getConverter(options.converter);
  const prepared: PreparedTool[] = [];
  for (const tool of catalog.tools) prepared.push(await prepareTool(tool, converter, options));
  return prepared;
}
