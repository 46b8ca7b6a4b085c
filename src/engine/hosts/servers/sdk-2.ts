import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import type { ZodType } from "zod";
import { SERVER_INFO, SERVER_OPTIONS, type StartServer } from "./sdk.ts";

export const startServer: StartServer = async ({ name, handler, ...config }) => {
  const server = new McpServer(SERVER_INFO, SERVER_OPTIONS);
  // A raw shape works too, but through a second overload, and a union fits neither.
  server.registerTool(name, config as { inputSchema: ZodType }, handler as () => never);
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await server.connect(serverEnd);
  return clientEnd;
};
