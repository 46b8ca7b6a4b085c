import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { DEFAULT_PORT, HOST } from "../address.ts";
import { InputError } from "../output.ts";
import { answerInside } from "./inside-routes.ts";
import type { ServedCase } from "./served-case.ts";
import { type SiteFile, siteFiles } from "./site.ts";

const SESSION_META = '<meta name="wiretype-session" />';
const INSIDE_META = '<meta name="wiretype-inside" />';
/** Checking the host name stops DNS rebinding. Any port is allowed, so that port forwarding works. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i;

/** Serves the built site and, if there is one, the case. Resolves to its address. */
export async function servePlayground(
  served: ServedCase | undefined,
  port: number | undefined,
): Promise<string> {
  const files = siteFiles();
  const server = createServer((request, response) => {
    answer(request, response, files, served).catch(() => send(response, 500, "The file could not be read."));
  });
  try {
    await listen(server, port ?? DEFAULT_PORT);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (port !== undefined)
      throw new InputError(`Port ${port} cannot be used (${code}); choose another with \`--port\`.`);
    await listen(server, 0);
  }
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}

function listen(server: Server, port: number): Promise<unknown> {
  return once(server.listen(port, HOST), "listening");
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  files: Map<string, SiteFile>,
  served: ServedCase | undefined,
): Promise<void> {
  response.setHeader("X-Content-Type-Options", "nosniff").setHeader("Cache-Control", "no-cache");
  if (!OWN_HOST.test(request.headers.host ?? ""))
    return send(response, 403, "Open the playground at 127.0.0.1.");
  const path = (request.url ?? "/").replace(/\?.*/, "").replace(/^\/$/, "/index.html");
  if (served?.observed && path.startsWith("/inside/")) {
    const { status, body } = await answerInside(request, path, served.observed);
    return sendJson(response, status, JSON.stringify(body));
  }
  if (request.method !== "GET" && request.method !== "HEAD")
    return send(response.setHeader("Allow", "GET, HEAD"), 405, "Nothing here can be changed.");
  if (served && path === "/session.json") return sendJson(response, 200, served.stored());
  if (served && path === "/session-events") return streamChanges(response, served);
  const file = files.get(path);
  if (!file) return send(response, 404, "Not found.");
  const content = await readFile(file.path);
  const needsMeta = served && path === "/index.html";
  send(
    response,
    200,
    needsMeta
      ? content.toString().replace("</head>", `${SESSION_META}${served.observed ? INSIDE_META : ""}</head>`)
      : content,
    file.type,
  );
}

function streamChanges(response: ServerResponse, { listeners }: ServedCase): void {
  const notify = (): void => void response.write("data: changed\n\n");
  response.writeHead(200, { "Content-Type": "text/event-stream" }).flushHeaders();
  listeners.add(notify);
  response.on("close", () => listeners.delete(notify));
}

function sendJson(response: ServerResponse, status: number, text: string): void {
  send(response.setHeader("Cross-Origin-Resource-Policy", "same-origin"), status, text, "application/json");
}

function send(response: ServerResponse, status: number, body: string | Buffer, type = "text/plain"): void {
  response.writeHead(status, { "Content-Type": type }).end(body);
}
