import type { Catalog } from "../catalog/types.ts";
import { blockersOf, catalogBlockers } from "../clients/blockers.ts";
import type { ClientId } from "../clients/ids.ts";
import type { Blocker } from "../clients/types.ts";
import type { ConverterId } from "../converters/ids.ts";
import { getConverter } from "../converters/registry.ts";
import type { Converter } from "../converters/types.ts";
import type { JsonObject } from "../json/value.ts";
import { runCall } from "./call.ts";
import { prepareTool } from "./prepare.ts";
import type { CallResult, PipelineOptions, PreparedTool } from "./types.ts";
import { wordBlocker, wordFailure } from "./wording.ts";

export interface EmitOptions extends PipelineOptions {
  converter?: ConverterId | Converter;
  client?: ClientId;
}

export interface SimulateOptions extends EmitOptions {
  tool: string;
  args: JsonObject;
}

export interface EmittedTool {
  name: string;
  sentName?: string;
  description: string;
  /** Null when the client sends the tool with no parameters. */
  inputSchema: JsonObject | null;
}

export interface Emitted {
  tools: EmittedTool[];
  omitted: { name: string; reason: string }[];
}

/** One call to one tool. The rest of the catalog counts too, since one bad tool can block them all. */
export async function simulate(catalog: Catalog, options: SimulateOptions): Promise<CallResult> {
  const index = catalog.tools.findIndex(({ name }) => name === options.tool);
  if (index < 0) throw new Error(`The catalog has no tool named ${JSON.stringify(options.tool)}.`);
  const client = options.client ?? "spec";
  const prepared = await prepareAll(catalog, options);
  return runCall(prepared[index] as PreparedTool, client, options.args, findBlocker(prepared, client));
}

/** What the server publishes or, with a client, what that client's model sees. */
export async function emit(catalog: Catalog, options: EmitOptions = {}): Promise<Emitted> {
  const { client } = options;
  const prepared = await prepareAll(catalog, options);
  const blocker = client && findBlocker(prepared, client);
  const emitted: Emitted = { tools: [], omitted: [] };
  for (const each of prepared) {
    const { name, description = "" } = each.tool;
    const view = client && each.viewFor(client);
    if (!each.hosted) emitted.omitted.push({ name, reason: wordFailure(each) });
    else if (!view) emitted.tools.push({ name, description, inputSchema: each.hosted.published.inputSchema });
    else if (view.blockedBy) emitted.omitted.push({ name, reason: view.blockedBy.message });
    else if (blocker) emitted.omitted.push({ name, reason: wordBlocker(blocker) });
    else emitted.tools.push({ name, sentName: view.sentName ?? name, description, inputSchema: view.schema });
  }
  return emitted;
}

async function prepareAll(catalog: Catalog, options: EmitOptions): Promise<PreparedTool[]> {
  const converter = getConverter(options.converter);
  const prepared: PreparedTool[] = [];
  for (const tool of catalog.tools) prepared.push(await prepareTool(tool, converter, options));
  return prepared;
}

function findBlocker(prepared: PreparedTool[], client: ClientId): Blocker | undefined {
  for (const each of prepared) {
    const view = each.viewFor(client);
    const [blocker] = view ? blockersOf(each.tool.name, view) : [];
    if (blocker) return blocker;
  }
  const published = prepared.flatMap(({ hosted }) => (hosted ? [hosted.published] : []));
  return catalogBlockers(client, published)[0];
}
