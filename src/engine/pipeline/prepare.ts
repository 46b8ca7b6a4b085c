import type { Tool } from "../catalog/types.ts";
import { type ClientId, DEFAULT_SERVER_NAME } from "../clients/ids.ts";
import type { ModelView } from "../clients/types.ts";
import { viewTool } from "../clients/view.ts";
import { messageOf } from "../errors.ts";
import type { Converter, HostedTool } from "../hosts/converters/types.ts";
import { createValidator } from "../schema/validator.ts";
import type { ConversionFailure, PipelineOptions, PreparedTool } from "./types.ts";

/** Converts and publishes one tool. A failure is part of the result, so the other tools go on. */
export async function prepareTool(
  tool: Tool,
  converter: Converter,
  options: PipelineOptions,
): Promise<PreparedTool> {
  let hosted: HostedTool | null = null;
  let failure: ConversionFailure | null = null;
  try {
    hosted = await converter.host(tool, options);
  } catch (error) {
    const pointer = error instanceof Error && "pointer" in error ? error.pointer : "";
    failure = { message: messageOf(error), pointer: typeof pointer === "string" ? pointer : "" };
  }

  const views = new Map<ClientId, ModelView>();
  const viewFor = (client: ClientId): ModelView | null => {
    if (!hosted) return null;
    const view =
      views.get(client) ?? viewTool(client, hosted.published, options.serverName ?? DEFAULT_SERVER_NAME);
    views.set(client, view);
    return view;
  };
  return { tool, converter, options, hosted, failure, validate: createValidator(tool.inputSchema), viewFor };
}
