import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { MAX_CATALOG_BYTES } from "../../engine/catalog/limits.ts";
import { messageOf } from "../../engine/errors.ts";
import { isObject } from "../../engine/json/value.ts";
import type { ObservedServer } from "../sources/inside.ts";

interface Answer {
  status: number;
  body: unknown;
}

const reject = (status: number, error: string): Answer => ({ status, body: { error } });

/** What the page asks of a server that runs with `--inside`. The caller has checked the request's host. */
export async function answerInside(
  request: IncomingMessage,
  path: string,
  server: ObservedServer,
): Promise<Answer> {
  const { method, headers } = request;
  if (path === "/inside/tools")
    return method === "GET" ? { status: 200, body: await server.pinnedTools() } : reject(405, "Use GET.");
  if (path !== "/inside/call" && path !== "/inside/result") return reject(404, "Not found.");
  if (method !== "POST") return reject(405, "Use POST.");
  // These run the server's refinements, and another site's page could post here although it cannot read the answer.
  if (headers.origin !== `http://${headers.host}`) return reject(403, "Only the playground may ask this.");
  if (!(Number(headers["content-length"]) <= MAX_CATALOG_BYTES))
    return reject(413, "The request is too large, or does not state its length.");

  const body = await json(request).catch(() => undefined);
  const member = path === "/inside/call" ? "args" : "result";
  const { tool, [member]: value } = isObject(body) ? body : {};
  if (typeof tool !== "string" || !isObject(value))
    return reject(400, `Send JSON with the name of a \`tool\`, and \`${member}\` as an object.`);
  try {
    const verdict = await (member === "args"
      ? server.validateCall({ tool, args: value })
      : server.validateResult({ tool, result: value }));
    return { status: 200, body: verdict };
  } catch (error) {
    return reject(502, messageOf(error));
  }
}
