import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { type JSONRPCMessage, LATEST_PROTOCOL_VERSION } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../package.json";
import { MAX_CATALOG_BYTES, MAX_TOOLS, TOO_LARGE, TOO_MANY_TOOLS } from "../engine/catalog/limits.ts";
import { STATELESS_REVISION } from "../engine/catalog/types.ts";
import { valueAt } from "../engine/json/pointer.ts";
import type { Json } from "../engine/json/value.ts";
import { shorten } from "../engine/text.ts";
import { RejectedRequest } from "./error.ts";
import type { Secrets } from "./secrets/secrets.ts";
import { hideInToolList } from "./secrets/tool-list.ts";

interface ListOptions {
  secrets: Secrets;
  timeoutMs: number;
  /** Aborted, with the reason, when the server is known to be gone. */
  gone: AbortSignal;
}

export interface LiveList {
  /** The list as catalog text, with its secrets hidden. */
  text: string;
  hadSecrets: boolean;
  /** The name that the server gives itself. */
  name?: string;
}

/**
 * A server's whole tool list. It uses the SDK's transport but not its `Client`, which rejects exactly the
 * lists that need checking. After the handshake it sends no request but `tools/list`.
 */
export async function listTools(
  transport: Transport,
  { secrets, timeoutMs, gone }: ListOptions,
): Promise<LiveList> {
  gone.throwIfAborted();
  const connection = new Connection(transport);
  let hint = "";
  transport.onerror = (error) => {
    if (error.name === "ZodError") hint = " It sent a message that is not valid JSON-RPC.";
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const all = await new Promise<Params>((resolve, reject) => {
    const limit = `within ${timeoutMs / 1000} seconds`;
    const timeOut = (): void =>
      reject(new Error(`The server did not answer \`${connection.lastMethod}\` ${limit}.${hint}`));
    timer = setTimeout(timeOut, timeoutMs);
    gone.onabort = () => reject(gone.reason);
    readAllPages(connection).then(resolve, reject);
  }).finally(() => clearTimeout(timer));
  // Some clients treat a server by its revision, which `resultType` shows.
  const list = liveListOf(connection.meta ? { ...all, resultType: "complete" } : all, secrets);
  const name = connection.serverName;
  return name && typeof name === "string" ? { ...list, name: shorten(secrets.hide(name)) } : list;
}

async function readAllPages(connection: Connection): Promise<Params> {
  await connection.handshake();
  const tools: unknown[] = [];
  const cursors = new Set<string>();
  let size = 0;
  let page = await connection.request("tools/list");
  const first = JSON.stringify(page.tools);
  while (true) {
    if (!Array.isArray(page.tools))
      throw new Error("The server's answer to `tools/list` has no `tools` array.");
    size += JSON.stringify(page).length;
    if (size > MAX_CATALOG_BYTES) throw new Error(TOO_LARGE);
    if (tools.length + page.tools.length > MAX_TOOLS) throw new Error(TOO_MANY_TOOLS);
    tools.push(...page.tools);

    const cursor = page.nextCursor;
    // Keep `nextCursor: null` in the result: clients reject it, so the check must see it.
    if (cursor === undefined || cursor === null) return { tools, nextCursor: cursor };
    if (cursors.has(JSON.stringify(cursor))) {
      if (cursor === "") return { tools };
      throw new Error("The server repeats a `nextCursor`, so its list never ends.");
    }
    if (cursors.add(JSON.stringify(cursor)).size > MAX_TOOLS)
      throw new Error("The server's list goes on for more than 10,000 pages.");
    try {
      page = await connection.request("tools/list", { cursor });
    } catch (error) {
      if (cursor === "" && error instanceof RejectedRequest) return { tools };
      throw error;
    }
    // Older servers send an empty cursor to mean "no more pages", and then return the first page again.
    if (cursor === "" && JSON.stringify(page.tools) === first) return { tools };
  }
}

export function liveListOf(list: Params, secrets: Secrets): LiveList {
  const hidden = hideInToolList(list as Json, secrets);
  const readable = JSON.stringify(hidden, null, 2);
  // Indentation must not push a list over the limit.
  const text = readable.length > MAX_CATALOG_BYTES / 2 ? JSON.stringify(hidden) : readable;
  return { text: `${text}\n`, hadSecrets: hidden !== list };
}

type Params = Record<string, unknown>;

const CLIENT_INFO = { name: "wiretype", version };
const METHOD_NOT_FOUND = { code: -32601, message: "Wiretype only lists tools." };

/** An MCP client that sends one request at a time. Requests from the server are rejected, except `ping`. */
class Connection {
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
