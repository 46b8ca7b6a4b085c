import { once } from "node:events";
import { existsSync, readdirSync, statSync, watchFile } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { storeCase } from "../../case/stored.ts";
import { runningVersions } from "../../case/versions.ts";
import { messageOf } from "../../engine/errors.ts";
import type { Input } from "../input.ts";
import { DEFAULT_PORT, HOST } from "../options.ts";
import { InputError, note } from "../output.ts";
import { readText, WATCH_OPTIONS } from "../sources/file.ts";
import { answerInside } from "./inside-routes.ts";
import type { LiveServer } from "./live-server.ts";

const SESSION_META = '<meta name="wiretype-session" />';
const INSIDE_META = '<meta name="wiretype-inside" />';
/** Checking the host name stops DNS rebinding. Any port is allowed, so that port forwarding works. */
const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/i;

/** Serves the built site and, if there is one, the input. Resolves to its address. */
export async function servePlayground(input?: Input, live?: LiveServer, port?: number): Promise<string> {
  const files = siteFiles();
  const listeners = live?.listeners ?? new Set();
  const storedCase = input && followCase(input, listeners, live);

  const answer = async (request: IncomingMessage, response: ServerResponse): Promise<void> => {
    response.setHeader("X-Content-Type-Options", "nosniff").setHeader("Cache-Control", "no-cache");
    if (!OWN_HOST.test(request.headers.host ?? ""))
      return send(response, 403, "Open the playground at 127.0.0.1.");
    const path = (request.url ?? "/").replace(/\?.*/, "").replace(/^\/$/, "/index.html");
    if (live && path.startsWith("/inside/")) {
      const [status, body] = await answerInside(request, path, live);
      return sendJson(response, status, JSON.stringify(body));
    }
    if (request.method !== "GET" && request.method !== "HEAD")
      return send(response.setHeader("Allow", "GET, HEAD"), 405, "Nothing here can be changed.");
    if (storedCase && path === "/session.json") return sendJson(response, 200, await storedCase());
    if (storedCase && path === "/session-events") return streamChanges(response, listeners);
    const file = files.get(path);
    if (!file) return send(response, 404, "Not found.");
    const content = await readFile(file);
    if (!storedCase || path !== "/index.html") return send(response, 200, content, typeOf(file));
    const meta = SESSION_META + (live ? INSIDE_META : "");
    send(response, 200, content.toString().replace("</head>", `${meta}</head>`), typeOf(file));
  };
  const server = createServer((request, response) => {
    answer(request, response).catch(() => send(response, 500, "The file could not be read."));
  });

  const listen = (wanted: number): Promise<unknown> => once(server.listen(wanted, HOST), "listening");
  await listen(port ?? DEFAULT_PORT).catch(({ code }: NodeJS.ErrnoException) => {
    if (port === undefined) return listen(0);
    throw new InputError(`Port ${port} cannot be used (${code}); choose another with \`--port\`.`);
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}

function streamChanges(response: ServerResponse, listeners: Set<() => void>): void {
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

/** Returns a function that gives the current case. Broken text is passed on too, since the page shows where it breaks. */
function followCase(
  { source: { file, text }, state }: Input,
  listeners: Set<() => void>,
  live?: LiveServer,
): () => Promise<string> {
  let catalog = text;
  const reload = async (path: string): Promise<void> => {
    const current = await readText(path);
    if (current === catalog) return;
    catalog = current;
    for (const listener of listeners) listener();
  };
  if (file !== undefined && statSync(file).isFile())
    watchFile(file, WATCH_OPTIONS, () => reload(file).catch((error) => note(messageOf(error))));
  return async (): Promise<string> => {
    const { text = catalog, name = state.catalogName } = (await live?.start)?.source ?? {};
    return storeCase({ ...state, catalog: text, catalogName: name }, runningVersions(state));
  };
}

/** The built site, relative to the bundled file that contains this code. */
const SITE_FOLDER = "../site/";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".json": "application/json",
  ".txt": "text/plain; charset=utf-8",
  ".svg": "image/svg+xml",
  ".png": "image/png",
  ".woff2": "font/woff2",
  ".ttf": "font/ttf",
};

const typeOf = (path: string): string => TYPES[extname(path)] ?? "application/octet-stream";

/** The built site's files by URL path. A request is looked up here, and never joined to a folder. */
function siteFiles(): Map<string, string> {
  const folder = fileURLToPath(new URL(SITE_FOLDER, import.meta.url));
  if (!existsSync(join(folder, "index.html")))
    throw new InputError("The playground is not built; run `npm run build`.");
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.flatMap((entry) => (entry.isFile() ? join(entry.parentPath, entry.name) : []));
  return new Map(paths.map((path) => [encodeURI(`/${relative(folder, path).replaceAll(sep, "/")}`), path]));
}
