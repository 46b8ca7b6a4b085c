import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";

export type Params = Record<string, unknown>;
export type SendRequest = (method: string, params: Params) => Promise<Params>;

/** The server answered a request with a JSON-RPC error. */
export class RejectedRequest extends Error {}

const METHOD_NOT_FOUND = -32601;

/** Sends one request at a time. Requests from the server are rejected, except `ping`. */
export function createRequester(transport: Transport): SendRequest {
  let lastId = 0;
  let settle = (_message: JSONRPCMessage): void => {};
  transport.onmessage = (message) => {
    if (!("method" in message)) {
      if (String(message.id ?? lastId) === String(lastId)) settle(message);
    } else if ("id" in message) {
      const error = { code: METHOD_NOT_FOUND, message: "Wiretype only lists tools." };
      const answer = message.method === "ping" ? { result: {} } : { error };
      // If the server is gone, the pending request reports that.
      transport.send({ jsonrpc: "2.0", id: message.id, ...answer }).catch(() => {});
    }
  };
  return (method, params) =>
    new Promise((resolve, reject) => {
      settle = (message) => {
        if ("result" in message) resolve(message.result);
        if (!("error" in message)) return;
        const { code, message: text } = message.error;
        reject(new RejectedRequest(`The server answered \`${method}\` with error ${code}: ${text}`));
      };
      transport.send({ jsonrpc: "2.0", id: ++lastId, method, params }).catch(reject);
    });
}
