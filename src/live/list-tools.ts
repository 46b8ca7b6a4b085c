import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { MAX_CATALOG_BYTES, MAX_TOOLS, TOO_LARGE, TOO_MANY_TOOLS } from "../engine/catalog/limits.ts";
import type { Json } from "../engine/json/value.ts";
import { type Ask, askerOver, type Params, RejectedRequest } from "./ask.ts";
import { shakeHands } from "./handshake.ts";
import type { Secrets } from "./secrets/secrets.ts";
import { hideInToolList } from "./secrets/tool-list.ts";

interface Listing {
  secrets: Secrets;
  timeoutMs: number;
  /** Rejects when the server is known to be gone. */
  lost?: Promise<never>;
}

export interface LiveList {
  /** The list as catalog text, with its secrets hidden. */
  text: string;
  hadSecrets: boolean;
}

/**
 * A server's whole tool list. It speaks over the SDK's transport but not through its `Client`, which rejects the very
 * lists that need checking. After the handshake it sends no request but `tools/list`.
 */
export async function listTools(
  transport: Transport,
  { secrets, timeoutMs, lost }: Listing,
): Promise<LiveList> {
  const send = askerOver(transport);
  let step = "initialize";
  let hint = "";
  transport.onerror = (error) => {
    if (error.name === "ZodError") hint = " It sent a message that is not valid JSON-RPC.";
  };
  const ask: Ask = (method, params) => {
    step = method;
    return send(method, params);
  };
  const converse = async (): Promise<Params> => {
    await transport.start();
    const envelope = await shakeHands(transport, ask);
    return allPages((params) => ask("tools/list", { ...envelope, ...params }));
  };

  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    const fail = (): void =>
      reject(new Error(`The server did not answer \`${step}\` within ${timeoutMs / 1000} seconds.${hint}`));
    timer = setTimeout(fail, timeoutMs);
  });
  try {
    return liveListOf(await Promise.race([converse(), late, lost ?? late]), secrets);
  } finally {
    clearTimeout(timer);
  }
}

async function allPages(askPage: (params: Params) => Promise<Params>): Promise<Params> {
  const tools: unknown[] = [];
  const cursors = new Set<string>();
  let size = 0;
  let page = await askPage({});
  const first = JSON.stringify(page.tools);
  while (true) {
    if (!Array.isArray(page.tools))
      throw new Error("The server's answer to `tools/list` has no `tools` array.");
    size += JSON.stringify(page).length;
    if (size > MAX_CATALOG_BYTES) throw new Error(TOO_LARGE);
    if (tools.length + page.tools.length > MAX_TOOLS) throw new Error(TOO_MANY_TOOLS);
    tools.push(...page.tools);

    const cursor = page.nextCursor;
    // A null stays in the list, since clients reject it.
    if (cursor === undefined || cursor === null) return { tools, nextCursor: cursor };
    if (cursors.has(JSON.stringify(cursor))) {
      if (cursor === "") return { tools };
      throw new Error("The server repeats a `nextCursor`, so its list never ends.");
    }
    if (cursors.add(JSON.stringify(cursor)).size > MAX_TOOLS)
      throw new Error("The server's list goes on for more than 10,000 pages.");
    try {
      page = await askPage({ cursor });
    } catch (error) {
      if (cursor === "" && error instanceof RejectedRequest) return { tools };
      throw error;
    }
    // An empty cursor is a cursor, but older servers mean "no more" by it, and reject it or start again.
    if (cursor === "" && JSON.stringify(page.tools) === first) return { tools };
  }
}

export function liveListOf(list: Params, secrets: Secrets): LiveList {
  const hidden = hideInToolList(list as Json, secrets);
  return { text: textOf(hidden), hadSecrets: hidden !== list };
}

function textOf(list: Json): string {
  const readable = JSON.stringify(list, null, 2);
  // Indentation must not push a list over the limit.
  return `${readable.length > MAX_CATALOG_BYTES / 2 ? JSON.stringify(list) : readable}\n`;
}
