import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { Json, JsonObject } from "../../src/engine/json/value.ts";
import { answerAsModel, type ModelCall, type SentTool } from "./model.ts";

/** What the two ends of an agent do, which the caller changes between runs. */
export interface Script {
  tools: JsonObject[];
  decide(tools: SentTool[]): ModelCall[];
  /** The result of a call that reached the server. */
  handle(name: string, args: JsonObject): JsonObject;
}

export interface Loopback {
  /** The model's address. The MCP server is at `/mcp` below it. */
  url: string;
  script: Script;
  close(): void;
}

function answerAsServer({ id = null, method, params }: JsonObject, script: Script): Json {
  const { name, arguments: args = {} } = (params ?? {}) as { name: string; arguments?: JsonObject };
  const reply = (result: Json): Json => ({ jsonrpc: "2.0", id, result });
  if (method === "tools/list") return reply({ tools: script.tools });
  if (method === "tools/call") return reply(script.handle(name, args));
  if (method !== "initialize")
    return { jsonrpc: "2.0", id, error: { code: -32601, message: "Unknown method" } };
  return reply({
    protocolVersion: "2025-11-25",
    capabilities: { tools: {} },
    serverInfo: { name: "wiretype-drift", version: "1" },
  });
}

/** One HTTP server that plays both the model and an MCP server, which lists its tools exactly as they are given. */
export async function startLoopback(): Promise<Loopback> {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url ?? "", loopback.url).pathname;
    if (request.method !== "POST") return response.writeHead(405).end();
    try {
      const body = (await json(request)) as JsonObject;
      if (path === "/mcp" && body.id === undefined) return response.writeHead(202).end();
      const { script } = loopback;
      const answer =
        path === "/mcp" ? answerAsServer(body, script) : answerAsModel(path, body, script.decide);
      return response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify(answer));
    } catch (error) {
      return response.writeHead(400).end(String(error));
    }
  });
  // A long conversion would otherwise outlast an idle connection, and the next request would meet a closed one.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  const loopback: Loopback = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    script: { tools: [], decide: () => [], handle: () => ({}) },
    close: () => server.close().closeAllConnections(),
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
