import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { messageOf } from "../../errors.ts";
import type { McpServerInternals } from "../observed/sdk-internals.ts";
import { SERVER_INFO, SERVER_OPTIONS, type StartServer } from "./sdk.ts";

export const startServer: StartServer = async ({ name, handler, ...config }) => {
  const server = new McpServer(SERVER_INFO, SERVER_OPTIONS);
  server.registerTool(name, config, handler as () => never);
  // The handlers of 1.x do all of its validation. Its transport would only add time.
  const handlers = (server as unknown as McpServerInternals).server._requestHandlers;
  return async (method, params) => {
    try {
      return { result: await handlers.get(method)?.({ method, params }, {}) };
    } catch (error) {
      return { error: { message: messageOf(error) } };
    }
  };
};
