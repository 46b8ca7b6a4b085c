import {
  StreamableHTTPClientTransport,
  StreamableHTTPError,
} from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { MAX_CATALOG_BYTES, TOO_LARGE } from "../engine/catalog/limits.ts";
import { STATELESS_REVISION } from "../engine/catalog/types.ts";
import { attempt, messageOf } from "../engine/errors.ts";
import { NOT_UTF8, UnreachableError } from "./error.ts";
import { type LiveList, listTools } from "./list-tools.ts";
import { decodePercent, secretsOfRequest } from "./secrets/secrets.ts";

const CLOSE_TIMEOUT_MS = 1000;
const CUT_OFF = "The server closed the connection in the middle of its answer; see its log for a crash.";
const CONNECTION_CLOSED_CODES = ["UND_ERR_SOCKET", "ECONNRESET", "EPIPE"];

/** The tool list of a Streamable HTTP server. No error of it holds a secret. */
export async function listHttpServer(
  address: string,
  headers: Record<string, string>,
  { timeoutMs }: { timeoutMs: number },
): Promise<LiveList> {
  const { url, requestHeaders } = parseTarget(address, headers);
  const secrets = secretsOfRequest(address, requestHeaders);
  const gone = new AbortController();
  let isCrossOrigin = false;
  const transport = new StreamableHTTPClientTransport(url, {
    requestInit: { headers: requestHeaders },
    async fetch(target, init) {
      const response = await fetchOrExplain(target, withMethodHeader(init));
      isCrossOrigin ||= response.ok && response.type === "cors";
      // The stream that a `GET` opens carries no answer, so its errors do not matter.
      return init?.method === "POST" ? withBodyChecks(response, gone) : response;
    },
  });
  try {
    return await listTools(transport, { secrets, timeoutMs, gone: gone.signal });
  } catch (error) {
    // Hide secrets before shortening the message, or half of a secret might remain.
    const message = secrets.hide(describeError(error, isCrossOrigin && transport.sessionId === undefined));
    throw new (error instanceof UnreachableError ? UnreachableError : Error)(message.slice(0, 600));
  } finally {
    const closeTimer = setTimeout(() => void transport.close(), CLOSE_TIMEOUT_MS);
    // Listing is over, so a failure to end the session does not matter.
    await transport.terminateSession().catch(() => {});
    clearTimeout(closeTimer);
    await transport.close();
  }
}

/** Validates the address and headers. Errors never quote them, since they may contain secrets. */
function parseTarget(
  address: string,
  headers: Record<string, string>,
): { url: URL; requestHeaders: Headers } {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol))
    throw new Error("The server's address must be a URL that starts with `http://` or `https://`.");
  const requestHeaders = new Headers();
  try {
    // `fetch` rejects credentials in a URL.
    if (url.username || url.password) {
      requestHeaders.set("Authorization", `Basic ${btoa(decodePercent(`${url.username}:${url.password}`))}`);
    }
    for (const [name, value] of Object.entries(headers)) requestHeaders.set(name, value);
  } catch {
    throw new Error("A header's name or value has a character that HTTP does not allow.");
  }
  url.username = "";
  url.password = "";
  return { url, requestHeaders };
}

async function fetchOrExplain(target: string | URL, init: RequestInit | undefined): Promise<Response> {
  try {
    return await fetch(target, init);
  } catch (error) {
    const cause = error instanceof Error && error.cause instanceof Error ? error.cause : undefined;
    const reason = cause && "code" in cause ? String(cause.code) : messageOf(cause ?? error);
    const problem = CONNECTION_CLOSED_CODES.includes(reason)
      ? "closed the connection without an answer"
      : "could not be reached";
    throw new UnreachableError(`The server at ${new URL(target).origin} ${problem} (${reason}).`);
  }
}

/** Adds the `Mcp-Method` header, which the stateless MCP revision requires and this SDK's transport does not send. */
function withMethodHeader(init: RequestInit | undefined): RequestInit | undefined {
  const headers = new Headers(init?.headers);
  if (headers.get("MCP-Protocol-Version") !== STATELESS_REVISION || typeof init?.body !== "string")
    return init;
  const { method } = JSON.parse(init.body) as { method?: string };
  if (method) headers.set("Mcp-Method", method);
  return { ...init, headers };
}

/** Reports a body that is cut off, too large or not UTF-8. The transport checks none of these. */
function withBodyChecks(response: Response, gone: AbortController): Response {
  if (!response.body || response.status !== 200) return response;
  const reader = response.body.getReader();
  let size = 0;
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const continuesUtf8 = (bytes: Uint8Array | undefined): boolean =>
    attempt(() => decoder.decode(bytes, { stream: bytes !== undefined })) !== undefined;
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const chunk = await reader.read().catch(() => undefined);
      size += chunk?.value?.length ?? 0;
      if (!chunk) gone.abort(new Error(CUT_OFF));
      else if (size > MAX_CATALOG_BYTES) gone.abort(new Error(TOO_LARGE));
      else if (!continuesUtf8(chunk.value)) gone.abort(new Error(NOT_UTF8));
      else if (!chunk.done) return controller.enqueue(chunk.value);
      controller.close();
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, response);
}

/** `isSessionIdUnreadable`: the browser got a cross-origin answer, and could see no session id in it. */
function describeError(error: unknown, isSessionIdUnreadable: boolean): string {
  if (error instanceof SyntaxError || (error instanceof Error && error.name === "ZodError")) {
    return "The server's answer is not a valid JSON-RPC message.";
  }
  if (!(error instanceof StreamableHTTPError)) return messageOf(error);
  const { code = -1 } = error;
  const detail = error.message.replace(/^Streamable HTTP error: (?:Error POSTing to endpoint: )?/, "").trim();
  const quote = detail === "" || detail.startsWith("<") ? "" : ` It said: ${detail}`;
  if (code === 400 && isSessionIdUnreadable) {
    return 'The server does not let the browser read its session id. It must send `Access-Control-Expose-Headers: Mcp-Session-Id`; with Express, write `cors({ exposedHeaders: ["Mcp-Session-Id"] })`.';
  }
  if (code === 401 || code === 403) {
    return `The server answered ${code}: it needs credentials, or rejects those given; send them in a header such as \`Authorization\`.${quote}`;
  }
  if (code === 404 || code === 405) {
    return `The server answered ${code}: this is not its Streamable HTTP endpoint, which often ends in \`/mcp\`.${quote}`;
  }
  return code > 0
    ? `The server answered ${code}.${quote}`
    : `This is not a Streamable HTTP endpoint. ${detail}`;
}
