import { UnreachableError } from "../../live/error.ts";
import type { LiveList } from "../../live/list-tools.ts";
import { textOfFile } from "../state/open-case.ts";

export type RemoteKind = "server" | "file";

const TIME_LIMIT_MS = 20_000;

/** Loads a catalog from a URL. The returned `name` has no credentials or query, because links include it. */
export async function fetchCatalog(
  kind: RemoteKind,
  address: string,
  headerLines: string,
): Promise<LiveList & { name: string }> {
  const url = new URL(address);
  if (!/^https?:$/.test(url.protocol)) throw new Error("The URL must start with `http://` or `https://`.");
  const headers = parseHeaders(headerLines);
  try {
    if (kind === "server") {
      const { listHttpServer } = await import("../../live/http.ts");
      return { name: url.host, ...(await listHttpServer(url.href, headers, { timeoutMs: TIME_LIMIT_MS })) };
    }
    const { fetchCatalogFile } = await import("../../live/file.ts");
    return await fetchCatalogFile(url, headers, { timeoutMs: TIME_LIMIT_MS, readBody: textOfFile });
  } catch (error) {
    throw isNetworkError(error) ? new Error(explainNetworkError(kind, url, headers)) : error;
  }
}

function parseHeaders(text: string): Record<string, string> {
  const entries = text.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    const header = /^([\w-]+):\s*([ -~]*)$/.exec(line.trim());
    if (!header) throw new Error(`Line ${index + 1} of the headers is not of the form \`Name: value\`.`);
    return [[header[1], header[2]]];
  });
  return Object.fromEntries(entries);
}

/** A browser reports a CORS error and a server that is down alike, as a bare TypeError. */
function isNetworkError(error: unknown): boolean {
  return error instanceof TypeError || error instanceof UnreachableError;
}

function explainNetworkError(kind: RemoteKind, url: URL, headers: Record<string, string>): string {
  const quoted = `'${(url.origin + url.pathname + url.search).replace(/['`]/g, (mark) => (mark === "'" ? "%27" : "%60"))}'`;
  const flags = Object.keys(headers)
    .map((name) => ` --header '${name}: …'`)
    .join("");
  const command =
    kind === "server" ? `wiretype --url ${quoted}${flags}` : `curl -sL ${quoted}${flags} | wiretype -`;
  return `The browser could not read ${url.host}. Either it is not running, or it does not allow requests from other sites (CORS). The command line has no such limit: \`${command}\``;
}
