import type { IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { MAX_CATALOG_BYTES } from "../../engine/catalog/limits.ts";
import { StoppedError } from "../../engine/errors.ts";
import { isObject } from "../../engine/json/value.ts";
import type { ConverterRequest } from "../../runtime/remote-converter.ts";
import { serializeError } from "../../runtime/rpc.ts";
import type { LiveServer } from "./live-server.ts";

type Answer = [status: number, body: unknown];

function reject(status: number, message: string): Answer {
  return [status, serializeError(new StoppedError(message))];
}

/** Answers the page's requests about a server that runs with `--inside`. The caller has checked the request's host. */
export async function answerInside(
  request: IncomingMessage,
  path: string,
  live: LiveServer,
): Promise<Answer> {
  const { method, headers } = request;
  const { id, source, failure } = await live.start;
  if (path === "/inside/status" && method === "GET")
    return [200, { tools: await source.locatedTools?.(), id, caveats: source.caveats?.join(", "), failure }];
  if (path !== "/inside/converter") return reject(404, "Not found.");
  if (method !== "POST") return reject(405, "Use POST.");
  // This runs the server's refinements, and another site's page could post here although it cannot read the answer.
  if (headers.origin !== `http://${headers.host}`) return reject(403, "Only the playground may ask this.");
  if (!(Number(headers["content-length"]) <= MAX_CATALOG_BYTES))
    return reject(413, "The request is too large, or does not state its length.");

  const body = await json(request).catch(() => undefined);
  if (!isConverterRequest(body)) return reject(400, "The body is not a request for the converter.");
  if (failure) return reject(502, "The server is not running, because of an error at its start.");
  if (!source.convert) return reject(502, "The server is not running.");
  return source.convert(body).then(
    (reply) => [200, reply],
    (error) => [502, serializeError(error)],
  );
}

function isConverterRequest(body: unknown): body is ConverterRequest {
  if (!isObject(body) || !isObject(body.tool) || !isObject(body.options)) return false;
  const { kind, args, result } = body;
  return kind === "host" || (kind === "call" && isObject(args)) || (kind === "answer" && isObject(result));
}
