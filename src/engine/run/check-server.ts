import { assemble } from "../catalog/assemble.ts";
import type { AnalyzeOptions } from "../findings/types.ts";
import { observedConverter } from "../hosts/observed/converter.ts";
import { observeServer } from "../hosts/observed/observe.ts";
import { isMcpServer } from "../hosts/observed/sdk-internals.ts";
import { validatorsOf } from "../hosts/observed/validators.ts";
import { type Analysis, analyze } from "./library.ts";

export type CheckServerOptions = Pick<AnalyzeOptions, "clients" | "serverName">;

/** Checks an `McpServer` of SDK 1.x or 2.x with its own zod. It needs no transport, and no handler runs. */
export async function checkServer(server: object, options: CheckServerOptions = {}): Promise<Analysis> {
  if (!isMcpServer(server)) {
    throw new TypeError(
      "`checkServer` takes an `McpServer`. A low-level `Server` holds no zod schemas: give its tool list to `analyze`.",
    );
  }
  const { listed, tools } = await observeServer(server);
  const converter = observedConverter(tools, validatorsOf(server));
  return analyze(assemble(JSON.stringify({ tools: listed })).catalog, { ...options, converter });
}
