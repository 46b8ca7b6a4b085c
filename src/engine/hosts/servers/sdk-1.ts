import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { asMcpServer } from "../observed/sdk-internals.ts";
import { type Registration, type Request, SERVER_INFO, SERVER_OPTIONS } from "./sdk.ts";

export async function startServer({ name, handler, ...config }: Registration): Promise<Request> {
  const server = new McpServer(SERVER_INFO, SERVER_OPTIONS);
  server.registerTool(name, config, handler as () => never);
  // The handlers of 1.x do all of its validation. Its transport would only add time.
  const handlers = asMcpServer(server).server._requestHandlers;
  return async (method, params) => handlers.get(method)?.({ method, params }, {});
}
