import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { MAX_CATALOG_BYTES, MAX_TOOLS, TOO_LARGE, TOO_MANY_TOOLS } from "../engine/catalog/limits.ts";
import type { Json } from "../engine/json/value.ts";
import { shorten } from "../engine/text.ts";
import { Connection, type Params } from "./connection.ts";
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
