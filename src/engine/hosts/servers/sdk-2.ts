import { InMemoryTransport, type JSONRPCMessage, McpServer } from "@modelcontextprotocol/server";
import type { ZodType } from "zod";
import { type Registration, type Request, SERVER_INFO, SERVER_OPTIONS } from "./sdk.ts";

export async function startServer({ name, handler, ...config }: Registration): Promise<Request> {
  const server = new McpServer(SERVER_INFO, SERVER_OPTIONS);
  // A raw shape works too, but through a second overload, and a union fits neither.
  server.registerTool(name, config as { inputSchema: ZodType }, handler as () => never);
  const [clientEnd, serverEnd] = InMemoryTransport.createLinkedPair();
  await server.connect(serverEnd);
  const waiting = new Map<unknown, (reply: JSONRPCMessage) => void>();
  clientEnd.onmessage = (message) => waiting.get("id" in message && message.id)?.(message);
  let nextId = 0;
  const request: Request = (method, params) =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      waiting.set(id, (reply) => {
        waiting.delete(id);
        if ("error" in reply) reject(new Error(reply.error.message));
        else resolve("result" in reply ? reply.result : undefined);
      });
      clientEnd.send({ jsonrpc: "2.0", id, method, params }).catch(reject);
    });
  await clientEnd.start();
  await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: SERVER_INFO });
  await clientEnd.send({ jsonrpc: "2.0", method: "notifications/initialized" });
  return request;
}
