import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SERVER_INFO, SERVER_OPTIONS, type StartServer } from "./sdk.ts";

export const startServer: StartServer = async ({ name, handler, ...config }) => {
  const server = new McpServer(SERVER_INFO, SERVER_OPTIONS);
  server.registerTool(name, config, handler as () => never);
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await server.connect(serverEnd);
  return clientEnd;
};
