import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { type JSONRPCMessage, LATEST_PROTOCOL_VERSION } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../package.json";
import { STATELESS_REVISION } from "../engine/catalog/types.ts";
import { valueAt } from "../engine/json/pointer.ts";
import type { Json } from "../engine/json/value.ts";
import { RejectedRequest } from "./error.ts";

export type Params = Record<string, unknown>;

const CLIENT_INFO = { name: "wiretype", version };
const METHOD_NOT_FOUND = { code: -32601, message: "Wiretype only lists tools." };

/** An MCP client that sends one request at a time. Requests from the server are rejected, except `ping`. */
export class Connection {
  lastMethod = "initialize";
  serverName: unknown;
  /** Set in the stateless revision, where each request must carry it. */
  meta?: Params;
  readonly #transport: Transport;
  #lastId = 0;
  #settle = (_answer: JSONRPCMessage): void => {};

  constructor(transport: Transport) {
    this.#transport = transport;
    transport.onmessage = (message) => {
      if (!("method" in message)) {
        if (String(message.id ?? this.#lastId) === String(this.#lastId)) this.#settle(message);
      } else if ("id" in message) {
        const answer = message.method === "ping" ? { result: {} } : { error: METHOD_NOT_FOUND };
        // If the server is gone, the pending request reports that.
        transport.send({ jsonrpc: "2.0", id: message.id, ...answer }).catch(() => {});
      }
    };
  }

  async request(method: string, ownParams: Params = {}): Promise<Params> {
    this.lastMethod = method;
    const params = { ...(this.meta && { _meta: this.meta }), ...ownParams };
    const answer = await new Promise<JSONRPCMessage>((resolve, reject) => {
      this.#settle = resolve;
      this.#transport.send({ jsonrpc: "2.0", id: ++this.#lastId, method, params }).catch(reject);
    });
    if ("error" in answer) {
      const { code, message } = answer.error;
      const error = new RejectedRequest(`The server answered \`${method}\` with error ${code}: ${message}`);
      throw Object.assign(error, { method });
    }
    this.serverName ??= valueAt(answer as Json, "/result/serverInfo/name");
    return "result" in answer ? answer.result : {};
  }

  /** `initialize` goes first: some older servers exit on any other first request, while a newer one only rejects it. */
  async handshake(): Promise<void> {
    await this.#transport.start();
    const params = { protocolVersion: LATEST_PROTOCOL_VERSION, capabilities: {}, clientInfo: CLIENT_INFO };
    const result = await this.request("initialize", params).catch((error) => this.#discover(error));
    if (!result) return;
    if (typeof result.protocolVersion === "string")
      this.#transport.setProtocolVersion?.(result.protocolVersion);
    await this.#transport.send({ jsonrpc: "2.0", method: "notifications/initialized" });
  }

  /** Tries the stateless revision, if that may be why `initialize` failed. An error's `code` is its HTTP status. */
  async #discover(firstError: Error & { code?: number }): Promise<undefined> {
    const { code = 0 } = firstError;
    if (!(firstError instanceof RejectedRequest) && ![400, 404, 405].includes(code)) throw firstError;
    this.meta = {
      "io.modelcontextprotocol/protocolVersion": STATELESS_REVISION,
      "io.modelcontextprotocol/clientInfo": CLIENT_INFO,
      "io.modelcontextprotocol/clientCapabilities": {},
    };
    this.#transport.setProtocolVersion?.(STATELESS_REVISION);
    // If both requests fail, the error of `initialize` is the more useful one.
    const { supportedVersions } = await this.request("server/discover").catch((): Params => ({}));
    if (!Array.isArray(supportedVersions)) throw firstError;
    if (supportedVersions.includes(STATELESS_REVISION)) return;
    throw new Error(
      `The server speaks only ${supportedVersions.join(", ")}; the newest revision that Wiretype speaks is ${STATELESS_REVISION}.`,
    );
  }
}
