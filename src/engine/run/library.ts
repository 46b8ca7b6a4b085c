/** The library's entry points. Each validates its input, then runs in the caller's thread. */
import { assemble } from "../catalog/assemble.ts";
import type { Catalog } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import type { Explanation } from "../explain/types.ts";
import type { AnalyzeOptions, Finding } from "../findings/types.ts";
import { getConverter } from "../hosts/converters/registry.ts";
import { observedConverter } from "../hosts/observed/converter.ts";
import { observeServer } from "../hosts/observed/observe.ts";
import { isMcpServer } from "../hosts/observed/sdk-internals.ts";
import { validatorsOf } from "../hosts/observed/validators.ts";
import type { ExactJson } from "../json/digits.ts";
import { toExactJson } from "../json/parse.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import type { CallResult } from "../pipeline/types.ts";
import { adviceText } from "../report/advice.ts";
import { type Cause, groupCauses } from "../report/causes.ts";
import { simulateCall } from "./calls.ts";
import { check } from "./check.ts";
import { checkedCatalog, checkSettings } from "./library-input.ts";
import { inlineRunner, type LoadedSetup } from "./tasks.ts";

export interface Analysis {
  version: 1;
  /** How many tools the catalog has, including those that fail to convert. */
  tools: number;
  findings: Finding[];
  /** What to change, worst first. */
  causes: Cause[];
}

type SetupOptions = Omit<AnalyzeOptions, "clients">;

export interface SimulateOptions extends SetupOptions {
  client?: ClientId;
  tool: string;
  /** The call's arguments; optional if `result` is given. Pass a number beyond 2^53 as a `bigint`. */
  args?: JsonObject | Record<string, unknown>;
  /** A `CallToolResult` to follow from the handler to the model. */
  result?: JsonObject | Record<string, unknown>;
}

function setupOf(options: SetupOptions): LoadedSetup {
  return { ...options, converter: getConverter(options.converter) };
}

function asObject(given: unknown, requirement: string): ExactJson<JsonObject> {
  const { value, digits } = toExactJson(given);
  if (!isObject(value)) throw new TypeError(`${requirement}, already parsed.`);
  return { value, digits };
}

/** Checks a catalog. Findings about the whole catalog come first, then each tool's in catalog order. */
export async function analyze(given: Catalog, options: AnalyzeOptions = {}): Promise<Analysis> {
  const catalog = checkedCatalog(given);
  checkSettings(options, "clients");
  const checked = await check(inlineRunner, { catalog, setup: setupOf(options), clients: options.clients });
  const findings = checked.findings.map(({ toolIndex: _, ...finding }) => ({
    ...finding,
    advice: adviceText(finding),
  }));
  return {
    version: 1,
    tools: catalog.tools.length,
    findings,
    causes: groupCauses(checked.findings, checked.clients),
  };
}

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

/** One call to one tool. The rest of the catalog counts too, since one bad tool can block them all. */
export async function simulate(given: Catalog, options: SimulateOptions): Promise<CallResult> {
  const catalog = checkedCatalog(given);
  checkSettings(options, "client");
  const { tool: wanted, args: written, result: returned, client, ...setup } = options;
  if (typeof wanted !== "string") throw new TypeError("`tool` must be the name of a tool.");
  const result =
    returned === undefined ? undefined : asObject(returned, "`result` must be an object: a `CallToolResult`");
  const call =
    result && written === undefined
      ? undefined
      : asObject(written, "`args` must be an object: the call's arguments");
  const tool = catalog.tools.find(({ name }) => name === wanted);
  if (!tool) throw new Error(`The catalog has no tool named ${JSON.stringify(wanted)}.`);
  const input = { args: call?.value, digits: call?.digits, result };
  return simulateCall(inlineRunner, { catalog, setup: setupOf(setup), client, tool, ...input });
}

export interface ExplainOptions extends SetupOptions {
  /** The message, as it was pasted. */
  error: string;
}

/** Finds the tool and the location that cause an error message, in any client. */
export async function explain(given: Catalog, options: ExplainOptions): Promise<Explanation> {
  const catalog = checkedCatalog(given);
  checkSettings(options, "client");
  const { error: message, ...setup } = options;
  if (typeof message !== "string") throw new TypeError("`error` must be the text of the message.");
  return (await import("./explain.ts")).explain(inlineRunner, { catalog, setup: setupOf(setup), message });
}
