import { loadCatalog } from "../engine/catalog/load.ts";
import type { Tool } from "../engine/catalog/types.ts";
import { blocksAllTools } from "../engine/clients/blockers.ts";
import { type ClientId, clientIdProblem, pin, versionOf } from "../engine/clients/ids.ts";
import type { Firing } from "../engine/clients/types.ts";
import type { ConverterId } from "../engine/hosts/converters/ids.ts";
import { getConverter } from "../engine/hosts/converters/registry.ts";
import { pick } from "../engine/json/value.ts";
import { prepareTool } from "../engine/pipeline/prepare.ts";
import { compareVersions } from "../engine/rules/versions.ts";
import { type Case, isOwnCode, type VersionedCase } from "./case.ts";

/** The client of a stored case, pinned to an older version if the case was made with one. */
export async function senderClient({ state, versions }: VersionedCase): Promise<ClientId> {
  const { client } = state;
  if (versions.client === undefined) return client === "claude-code" ? unversionedClaudeCode(state) : client;
  const pinned = pin(client, versions.client);
  const isOlder = compareVersions(versions.client, versionOf(client) ?? "") < 0;
  return isOlder && !clientIdProblem(pinned) ? pinned : client;
}

const EARLIER = "claude-code@2.1.233";
const LATER = "claude-code@2.1.328";

/**
 * Wiretype 0.1 stored no version, and its Claude Code mixed two. It was 2.1.233, except for an input schema or
 * name that this version fails on: as 2.1.328 does, it flattened a root union, and at most dropped the one tool.
 */
async function unversionedClaudeCode(state: Case): Promise<ClientId> {
  const { tools } = await loadCatalog(state.catalog).catch(() => ({ tools: [] as Tool[] }));
  const shown = tools.filter(({ name }) => name === state.tool)[state.occurrence] ?? tools[0];
  // Pasted code must not run yet.
  const converter = isOwnCode(state.converter) ? "none" : state.converter;
  const options = pick(state, ["sdk", "danglingRefs", "oneOf", "serverName"]);
  const blockOf = async (tool: Tool, id: ConverterId): Promise<Firing | null | undefined> => {
    const prepared = await prepareTool(tool, getConverter(id), options);
    return (await prepared.routedToolFor(EARLIER))?.view.blockedBy;
  };
  let client: ClientId = EARLIER;
  for (const tool of tools) {
    // Converting is slow, so only a tool that fails as it is gets converted.
    const block = (await blockOf(tool, "none")) && (await blockOf(tool, converter));
    if (block?.schema === "output") return EARLIER;
    if (block && (tool === shown || blocksAllTools(block))) client = LATER;
  }
  return client;
}
