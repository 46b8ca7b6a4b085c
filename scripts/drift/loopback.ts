import { once } from "node:events";
import { createServer, type RequestListener, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Json, JsonObject } from "../../src/engine/json/value.ts";
import { answerAsModel, type Decide } from "./model.ts";

/** What the two ends of an agent do, which the caller changes between runs. */
export interface Script {
  tools: JsonObject[];
  decide: Decide;
  /** The result of a call that reached the server. */
  handle(name: string, args: JsonObject): JsonObject;
}

export interface Loopback {
  /** The model's address. The MCP server is at `/mcp` below it. */
  url: string;
  script: Script;
}

/** The newest protocol revision that the server speaks. */
const PROTOCOL = "2025-11-25";

interface Params {
  name: string;
  arguments?: JsonObject;
  protocolVersion: string;
}

function answerAsServer({ id = null, method, params }: JsonObject, script: Script): Json {
  const { name, arguments: args = {}, protocolVersion } = (params ?? {}) as unknown as Params;
  const reply = (result: Json): Json => ({ jsonrpc: "2.0", id, result });
  if (method === "ping") return reply({});
  if (method === "tools/list") return reply({ tools: script.tools });
  if (method === "tools/call") return reply(script.handle(name, args));
  if (method !== "initialize")
    return { jsonrpc: "2.0", id, error: { code: -32601, message: "Unknown method" } };
  return reply({
    protocolVersion: protocolVersion < PROTOCOL ? protocolVersion : PROTOCOL,
    capabilities: { tools: {} },
    serverInfo: { name: "wiretype-drift", version: "1" },
  });
}

/**
 * Plays both the model and an MCP server, which lists its tools exactly as they are given.
 * It also listens on the Unix socket `socket`, which is how a sandbox reaches it.
 */
export async function startLoopback(socket?: string): Promise<Loopback> {
  const listener: RequestListener = async (request, response) => {
    const path = new URL(request.url ?? "", loopback.url).pathname;
    if (request.method !== "POST") return response.writeHead(405).end();
    try {
      const body = (await json(request)) as JsonObject;
      if (path === "/mcp" && body.id === undefined) return response.writeHead(202).end();
      const { script } = loopback;
      const { type, text } =
        path === "/mcp"
          ? { type: "application/json", text: JSON.stringify(answerAsServer(body, script)) }
          : answerAsModel(path, body, script.decide);
      return response.writeHead(200, { "content-type": type }).end(text);
    } catch (error) {
      return response.writeHead(400).end(String(error));
    }
  };
  // A long conversion would otherwise outlast an idle connection, and the next request would meet a closed one.
  const serve = (): Server => createServer({ keepAliveTimeout: 0 }, listener);
  const server = serve();
  await once(server.listen(0, "127.0.0.1"), "listening");
  if (socket) await once(serve().listen(socket), "listening");
  const loopback: Loopback = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    script: { tools: [], decide: () => [], handle: () => ({}) },
  };
  return loopback;
}

/** Turns the frameworks' telemetry and tracing off, and lets `fetch` reach nothing but `url`. */
export function confineTo(url: string): void {
  Object.assign(process.env, {
    DO_NOT_TRACK: "1",
    LANGCHAIN_TRACING_V2: "false",
    LANGSMITH_TRACING: "false",
    MASTRA_AUTO_REFRESH_PROVIDERS: "false",
    MASTRA_OFFLINE: "1",
    MASTRA_TELEMETRY_DISABLED: "1",
    METADATA_SERVER_DETECTION: "none",
    OPENAI_AGENTS_DISABLE_TRACING: "1",
    OTEL_SDK_DISABLED: "true",
  });
  const { fetch } = globalThis;
  globalThis.fetch = (target, options) => {
    const { origin } = new URL(target instanceof Request ? target.url : target);
    return origin === url ? fetch(target, options) : Promise.reject(new Error(`${origin} is not the mock.`));
  };
}
