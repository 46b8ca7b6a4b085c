import type { Tool } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import { loadRoute } from "../clients/load.ts";
import { type RoutedTool, routeTool } from "../clients/routed-tool.ts";
import { StoppedError } from "../errors.ts";
import { type ConversionFailure, failureOf } from "../hosts/converters/failure.ts";
import type { Converter, HostedTool } from "../hosts/converters/types.ts";
import { isUnlisted } from "../hosts/observed/types.ts";
import { createValidator } from "../schema/validator.ts";
import type { PipelineOptions, PreparedTool } from "./types.ts";

/** These convert nothing but their own list. */
const REAL_SERVERS = ["inside", "own-server", "own-zod"];

/** Converts and publishes one tool. A failure is part of the result, so the other tools go on. */
export async function prepareTool(
  tool: Tool,
  converter: Converter,
  options: PipelineOptions,
): Promise<PreparedTool> {
  let hosted: HostedTool | null = null;
  let failure: ConversionFailure | null = null;
  const isReal = REAL_SERVERS.includes(converter.id);
  try {
    if (!isReal && isUnlisted(tool)) throw new Error("Its schema made `tools/list` fail.");
    hosted = await converter.host(tool, options);
  } catch (error) {
    if (error instanceof StoppedError) throw error;
    failure = { ...failureOf(error), failsList: isReal || isUnlisted(tool) };
  }

  const routedTools = new Map<ClientId, RoutedTool>();
  const routedToolFor = async (client: ClientId): Promise<RoutedTool | null> => {
    if (!hosted) return null;
    const known = routedTools.get(client);
    if (known) return known;
    const route = await loadRoute(client);
    if (hosted.published.isStateless) await Promise.all(route.stages.map((stage) => stage.loadStateless?.()));
    const routed = routeTool(route, hosted.published, options.serverName);
    routedTools.set(client, routed);
    return routed;
  };
  const validate = createValidator(tool.inputSchema);
  return { tool, converter, options, hosted, failure, validate, routedToolFor };
}
