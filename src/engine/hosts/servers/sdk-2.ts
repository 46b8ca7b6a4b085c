import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import type { ZodType } from "zod";
import { type Reply, type Request, SERVER_INFO, SERVER_OPTIONS, type StartServer } from "./sdk.ts";

export const startServer: StartServer = async ({ name, handler, ...config }) => {
  const server = new McpServer(SERVER_INFO, SERVER_OPTIONS);
  // A raw shape works too, but through a second overload, and a union fits neither.
  server.registerTool(name, config as { inputSchema: ZodType }, handler as () => never);
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await server.connect(serverEnd);
  const waiting = new Map<unknown, (reply: Reply) => void>();
  clientEnd.onmessage = (message) => {
    const id = "id" in message && message.id;
    waiting.get(id)?.(message as Reply);
    waiting.delete(id);
  };
  let nextId = 0;
  const request: Request = (method, params) =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      waiting.set(id, resolve);
      clientEnd.send({ jsonrpc: "2.0", id, method, params }).catch(reject);
    });
  await clientEnd.start();
  await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: SERVER_INFO });
  await clientEnd.send({ jsonrpc: "2.0", method: "notifications/initialized" });
  return request;
};
