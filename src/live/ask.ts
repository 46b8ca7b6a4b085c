import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";

export type Params = Record<string, unknown>;
export type Ask = (method: string, params: Params) => Promise<Params>;

/** The server answered a request with a JSON-RPC error. */
export class RejectedRequest extends Error {}

const METHOD_NOT_FOUND = -32601;

/** Sends one request at a time, and turns down the server's own. */
export function askerOver(transport: Transport): Ask {
  let lastId = 0;
  let settle = (_message: JSONRPCMessage): void => {};
  transport.onmessage = (message) => {
    if (!("method" in message)) {
      if (String(message.id ?? lastId) === String(lastId)) settle(message);
    } else if ("id" in message) {
      const error = { code: METHOD_NOT_FOUND, message: "Wiretype only lists tools." };
      const answer = message.method === "ping" ? { result: {} } : { error };
      // A server that is gone shows in the request under way.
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
