import type { Tool } from "../catalog/types.ts";
import { blockersOf, catalogBlockers } from "../clients/blockers.ts";
import type { ClientId } from "../clients/ids.ts";
import type { Blocker } from "../clients/types.ts";
import type { JsonObject } from "../json/value.ts";
import type { PreparedTool } from "./types.ts";
import { wordBlocker, wordFailure } from "./wording.ts";

interface EmittedTool {
  name: string;
  sentName?: string;
  description: string;
  /** Null when the client sends the tool with no parameters. */
  inputSchema: JsonObject | null;
}

export interface Emitted {
  tools: EmittedTool[];
  omitted: { name: string; reason: string }[];
}

/** How one tool is listed, before the others are known. Plain JSON, so that each can have its own time limit. */
export interface ListedTool {
  entry: EmittedTool | Emitted["omitted"][number];
  /** Absent when the conversion failed. */
  published?: Tool;
  blocker?: Blocker;
}

export function listTool(prepared: PreparedTool, client: ClientId | undefined): ListedTool {
  const { name, description = "" } = prepared.tool;
  if (!prepared.hosted) return { entry: { name, reason: wordFailure(prepared) } };
  const { published } = prepared.hosted;
  const view = client && prepared.viewFor(client);
  if (!view) return { entry: { name, description, inputSchema: published.inputSchema }, published };
  const entry = view.blockedBy
    ? { name, reason: view.blockedBy.message }
    : { name, sentName: view.sentName ?? name, description, inputSchema: view.schema };
  return { entry, published, blocker: blockersOf(name, view)[0] };
}

/** The first fault that keeps all of these tools from the client's model. */
export function findBlocker(listed: ListedTool[], client: ClientId): Blocker | undefined {
  const published = listed.flatMap((each) => each.published ?? []);
  return listed.find((each) => each.blocker)?.blocker ?? catalogBlockers(client, published)[0];
}

export function joinListed(listed: ListedTool[], client: ClientId | undefined): Emitted {
  const blocker = client && findBlocker(listed, client);
  const emitted: Emitted = { tools: [], omitted: [] };
  for (const { entry } of listed) {
    if ("reason" in entry) emitted.omitted.push(entry);
    else if (blocker) emitted.omitted.push({ name: entry.name, reason: wordBlocker(blocker) });
    else emitted.tools.push(entry);
  }
  return emitted;
}
