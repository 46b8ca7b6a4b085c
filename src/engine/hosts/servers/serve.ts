import type { Tool } from "../../catalog/types.ts";
import { messageOf } from "../../errors.ts";
import { type JsonObject, toJson } from "../../json/value.ts";
import type { SdkVersion } from "../converters/types.ts";
import type { Registration } from "./sdk.ts";
import { SERVER_INFO, type Transport } from "./sdk.ts";

/** Names that the SDKs accept without printing a warning. Other names are replaced, and reported as findings. */
const VALID_NAME = /^\w([\w.-]{0,126}\w)?$/;

/** Starts a real server with one tool, and lists it. */
export async function serveTool(
  sdk: SdkVersion,
  registration: Registration,
): Promise<{ listed: Tool; call(args: JsonObject): Promise<Reply> }> {
  const { startServer } = await (sdk === 2 ? import("./sdk-2.ts") : import("./sdk-1.ts"));
  const name = VALID_NAME.test(registration.name) ? registration.name : "tool";
  const transport = await startServer({ ...registration, name }).catch((error) => {
    if (!(name in Object.prototype)) throw error;
    throw new Error(
      `\`registerTool\` throws, so the server does not start: the SDK treats a name that every object inherits as already registered (${messageOf(error)}). Rename the tool.`,
    );
  });
  const request = await openSession(transport, sdk);
  const list = await request("tools/list", {});
  if (list.error)
    throw new Error(`\`tools/list\` fails, for every tool of the server: ${list.error.message}`);
  const { tools } = toJson(list.result) as unknown as { tools: [Tool] };
  return { listed: tools[0], call: (args) => request("tools/call", { name, arguments: toJson(args) }) };
}

export type Reply = { result: unknown; error?: undefined } | { error: { code: number; message: string } };
type Request = (method: string, params: JsonObject) => Promise<Reply>;

/**
 * Speaks bare JSON-RPC to a server. The SDK's own client would reject some lists, and that
 * behaviour belongs to the SDK client stages.
 */
async function openSession(transport: Transport, sdk: SdkVersion): Promise<Request> {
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
  // Skip the handshake for speed: SDK 1.x lists and calls tools in the same way without it.
  if (sdk === 1) return request;
  await request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo: SERVER_INFO });
  await send({ method: "notifications/initialized" });
  return request;
}
