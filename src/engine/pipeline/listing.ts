import { blockersOf } from "../clients/blockers.ts";
import { type ClientId, descriptorOf } from "../clients/ids.ts";
import { loadRoute } from "../clients/load.ts";
import type { Blocker } from "../clients/types.ts";
import { type Digits, digitsAt } from "../json/digits.ts";
import type { JsonObject } from "../json/value.ts";
import { schemaDigits } from "./exact.ts";
import type { PreparedTool } from "./types.ts";
import { describeBlocker, describeConversionFailure } from "./wording.ts";

interface EmittedTool {
  name: string;
  sentName?: string;
  description: string;
  /** Null when the client sends the tool with no parameters. */
  inputSchema: JsonObject | null;
}

/** A tool list as the server publishes it or a model gets it, with the tools that were left out and why. */
export interface Emitted {
  tools: EmittedTool[];
  /** `isUnchecked` marks a tool that ran out of time or crashed, so that nothing is known of it. */
  omitted: { name: string; reason: string; isUnchecked?: boolean }[];
  /** The error for which the model's provider would reject a request with these `tools`. */
  rejection?: string;
  /** The exact digits of large numbers, by pointers that start with `/tools`. */
  digits?: Digits;
}

/** One tool's entry in the tool list, computed without the other tools. Plain JSON, so a worker can return it. */
export interface ListedTool {
  /** The tool as the client sends it to the model, or the reason why the client omits it. */
  entry: EmittedTool | Emitted["omitted"][number];
  /** The published input schema. Absent when the conversion failed. */
  published?: JsonObject;
  blocker?: Blocker;
  /** The exact digits of large numbers in the input schema of `entry`. */
  digits?: Digits;
}

export async function listTool(prepared: PreparedTool, client: ClientId | undefined): Promise<ListedTool> {
  const { name, description = "" } = prepared.tool;
  if (!prepared.hosted) return { entry: { name, reason: describeConversionFailure(prepared) } };
  const published = prepared.hosted.published.inputSchema;
  const routed = client && (await prepared.routedToolFor(client));
  const digits = schemaDigits(prepared, routed);
  if (!routed) return { entry: { name, description, inputSchema: published }, published, digits };
  const { view } = routed;
  const { sent, blockedBy } = view;
  const entry = sent
    ? { name, sentName: sent.name, description: sent.description ?? "", inputSchema: sent.schema }
    : { name, reason: blockedBy?.message ?? "" };
  return { entry, published, blocker: blockersOf(name, view)[0], digits };
}

/** The first error, in the order of the client's stages, that keeps every tool from the model. */
export function findBlocker(
  listed: ListedTool[],
  client: ClientId,
  ofCatalog: Blocker[],
): Blocker | undefined {
  const all = [...listed.flatMap((each) => each.blocker ?? []), ...ofCatalog];
  return descriptorOf(client).stages.flatMap((stage) =>
    all.filter(({ firing }) => firing.stage === stage),
  )[0];
}

/** Builds the tool list. Tools that the provider rejects stay in it if `sent` is set or the client is an agent. */
export async function joinListed(
  listed: ListedTool[],
  blocker: Blocker | undefined,
  sent = false,
): Promise<Emitted> {
  const route = blocker && (await loadRoute(blocker.client));
  const isByProvider = route?.stages.find(({ id }) => id === blocker?.firing.stage)?.kind === "provider";
  const isShown = route && isByProvider && (sent || descriptorOf(route.id).kind === "agent");
  const emitted: Emitted = { tools: [], omitted: [] };
  for (const { entry, blocker: own } of listed) {
    if ("reason" in entry) emitted.omitted.push(entry);
    else if (!blocker || isShown) emitted.tools.push(entry);
    else emitted.omitted.push({ name: entry.name, reason: own?.firing.message ?? describeBlocker(blocker) });
  }
  const digitsOf = new Map(listed.map(({ entry, digits }) => [entry, digits]));
  const digits = emitted.tools.flatMap((entry, index) =>
    Object.entries(digitsAt(`/tools/${index}/inputSchema`, digitsOf.get(entry))),
  );
  if (digits.length > 0) emitted.digits = Object.fromEntries(digits);
  if (blocker && isShown)
    emitted.rejection = `${blocker.tool ? `\`${blocker.tool}\`: ` : ""}${blocker.firing.message}`;
  return emitted;
}
