import type { JsonObject } from "../../json/value.ts";
import type { ToolInside } from "./types.ts";

/** The members of a registered tool that are read here. Its handler is not among them. */
export interface RegisteredTool {
  inputSchema?: unknown;
  outputSchema?: unknown;
  /** Absent in the first releases of 1.x. */
  enabled?: boolean;
  /** These two are not members in any SDK. They are set if the server converted the zod by itself. */
  conversion?: Pick<ToolInside, "publishesOutput" | "misuse">;
  failure?: ToolInside["failure"];
}

type ListHandler = (request: JsonObject, context: object) => Promise<{ tools: unknown[] }>;

/** The private members of `McpServer` in SDK 1.x and 2.x. There is no public way to read a tool's zod schemas. */
export interface McpServerInternals {
  _registeredTools: Record<string, RegisteredTool>;
  server: { transport?: unknown; _requestHandlers: Map<string, ListHandler> };
  /** Not a member in any SDK: see `ToolInside`. */
  isAssumed?: true;
  /** Early releases of 1.x validate inside their `tools/call` handler, and lack these two. */
  validateToolInput?(tool: RegisteredTool, args: unknown, name: string): Promise<unknown>;
  validateToolOutput?(tool: RegisteredTool, result: unknown, name: string): Promise<void>;
}

export function isMcpServer(value: unknown): value is McpServerInternals {
  const server = value as Partial<McpServerInternals> | null | undefined;
  return typeof server?._registeredTools === "object" && server.server?._requestHandlers !== undefined;
}

/** A low-level `Server` counts as an `McpServer` with no registered tools. */
export const asMcpServer = (server: object): McpServerInternals =>
  isMcpServer(server) ? server : ({ _registeredTools: {}, server } as McpServerInternals);

/** The major version of a server's SDK. */
export function sdkOf({ server }: McpServerInternals): 1 | 2 {
  return "buildContext" in server ? 2 : 1;
}

/** Runs the server's own `tools/list` handler, with no transport. */
export async function listServerTools({ server }: McpServerInternals): Promise<unknown[]> {
  const method = "tools/list";
  const { signal } = new AbortController();
  const context = { signal, requestId: 0, mcpReq: { id: 0, method, signal } };
  const list = await server._requestHandlers.get(method)?.({ method, params: {} }, context);
  return list?.tools ?? [];
}
