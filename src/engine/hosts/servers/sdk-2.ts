import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import type { ZodType } from "zod";
import { SERVER_INFO, SERVER_OPTIONS, type StartServer } from "./sdk.ts";

export const startServer: StartServer = async ({ name, description, inputSchema, handler }) => {
  const server = new McpServer(SERVER_INFO, SERVER_OPTIONS);
  // A raw shape works too, but through a second overload, and a union fits neither.
  server.registerTool(name, { description, inputSchema: inputSchema as ZodType }, handler);
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await server.connect(serverEnd);
  return clientEnd;
};
