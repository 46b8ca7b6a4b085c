import type { JsonObject } from "../../json/value.ts";
import { SERVER_INFO, type Transport } from "./sdk.ts";

export type Reply = { result: unknown; error?: undefined } | { error: { code: number; message: string } };
type Request = (method: string, params: JsonObject) => Promise<Reply>;

/**
 * Speaks bare JSON-RPC to a server. The SDK's own client would reject some lists, and that
 * behaviour belongs to the SDK client stages.
 */
export async function openSession(transport: Transport): Promise<Request> {
  const waiting = new Map<number, (reply: Reply) => void>();
  let nextId = 0;
  transport.onmessage = (message: Reply & { id: number }) => {
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
  };
  const send = (message: JsonObject): Promise<void> =>
    transport.send({ jsonrpc: "2.0", ...message } as never);
  const request: Request = (method, params) =>
    new Promise((resolve, reject) => {
      const id = nextId++;
      waiting.set(id, resolve);
      send({ id, method, params }).catch(reject);
    });

  await transport.start();
  await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: SERVER_INFO });
  await send({ method: "notifications/initialized" });
  return request;
}
