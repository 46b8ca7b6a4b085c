import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { type JSONRPCMessage, LATEST_PROTOCOL_VERSION } from "@modelcontextprotocol/sdk/types.js";
import { version } from "../../package.json";
import { MAX_CATALOG_BYTES, MAX_TOOLS, TOO_LARGE, TOO_MANY_TOOLS } from "../engine/catalog/limits.ts";
import type { Secrets } from "./secrets.ts";

type Result = Record<string, unknown>;
type Ask = (method: string, params: Result) => Promise<Result>;

interface Listing {
  secrets: Secrets;
  timeoutMs: number;
  /** Rejects when the server is known to be gone. */
  lost?: Promise<never>;
}

const METHOD_NOT_FOUND = -32601;

/**
 * A server's whole tool list, as catalog text. It speaks over the SDK's transport but not through its `Client`, which
 * refuses the very lists that need checking. It sends no request but `initialize` and `tools/list`.
 */
export async function listTools(
  transport: Transport,
  { secrets, timeoutMs, lost }: Listing,
): Promise<string> {
  const ask = askerOver(transport);
  let step = "initialize";
  let hint = "";
  transport.onerror = (error) => {
    if (error.name === "ZodError") hint = " It sent a message that is not valid JSON-RPC.";
  };
  const converse = async (): Promise<unknown[]> => {
    await transport.start();
    const clientInfo = { name: "wiretype", version };
    const { protocolVersion } = await ask(step, {
      protocolVersion: LATEST_PROTOCOL_VERSION,
      capabilities: {},
      clientInfo,
    });
    if (typeof protocolVersion === "string") transport.setProtocolVersion?.(protocolVersion);
    await transport.send({ jsonrpc: "2.0", method: "notifications/initialized" });
    step = "tools/list";
    return allPages(ask);
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    const fail = (): void =>
      reject(new Error(`The server did not answer \`${step}\` within ${timeoutMs / 1000} seconds.${hint}`));
    timer = setTimeout(fail, timeoutMs);
  });
  try {
    return textOf(await Promise.race([converse(), late, lost ?? late]), secrets);
  } finally {
    clearTimeout(timer);
  }
}

function askerOver(transport: Transport): Ask {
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
        reject(new Error(`The server answered \`${method}\` with error ${code}: ${text}`));
      };
      transport.send({ jsonrpc: "2.0", id: ++lastId, method, params }).catch(reject);
    });
}

async function allPages(ask: Ask): Promise<unknown[]> {
  const tools: unknown[] = [];
  const cursors = new Set<string>();
  let size = 0;
  let cursor: unknown;
  do {
    const page = await ask("tools/list", cursors.size === 0 ? {} : { cursor });
    if (!Array.isArray(page.tools))
      throw new Error("The server's answer to `tools/list` has no `tools` array.");
    size += JSON.stringify(page).length;
    if (size > MAX_CATALOG_BYTES) throw new Error(TOO_LARGE);
    if (tools.length + page.tools.length > MAX_TOOLS) throw new Error(TOO_MANY_TOOLS);
    tools.push(...page.tools);
    cursor = page.nextCursor ?? "";
    if (cursors.has(JSON.stringify(cursor)))
      throw new Error("The server repeats a `nextCursor`, so its list never ends.");
    if (cursors.add(JSON.stringify(cursor)).size > MAX_TOOLS)
      throw new Error("The server's list goes on for more than 10,000 pages.");
  } while (cursor !== "");
  return tools;
}

function textOf(tools: unknown[], secrets: Secrets): string {
  const hide = secrets.hideInCatalog();
  const print = (indent: number): string =>
    JSON.stringify({ tools }, (_key, value) => (typeof value === "string" ? hide(value) : value), indent);
  const readable = print(2);
  // Indentation must not push a list over the limit.
  return `${readable.length > MAX_CATALOG_BYTES / 2 ? print(0) : readable}\n`;
}
