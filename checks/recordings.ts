// Replays recordings of real clients through their routes: npm run recordings -- DIR

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { blockersOf } from "../src/engine/clients/blockers.ts";
import { pass } from "../src/engine/clients/fixtures/routes.ts";
import { CLIENT_IDS, type ClientId } from "../src/engine/clients/ids.ts";
import { sendCall } from "../src/engine/clients/send.ts";
import { getOwn, type Json, type JsonObject } from "../src/engine/json/value.ts";
import { describeDifference } from "./difference.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

interface Recording {
  client: string;
  catalog: string;
  serverName: string;
  serverDropped?: boolean;
  tools: { name: string; sentName: string | null; sentSchema: JsonObject | null }[];
  calls?: { name: string; modelArguments: JsonObject; serverArguments: JsonObject | null }[];
}

/** Recordings of a client that behaves as another profile does. */
const ALIASES: Record<string, ClientId> = { "opencode-anthropic": "opencode" };

/** The profile words this in its own way. */
const OWN_WORDING = "/properties/wait_for_previous/description";

/** Gives how many facts were compared, and adds those that differ to `misses`. */
function replay(directory: string, recording: Recording, misses: string[]): number {
  const client = getOwn(ALIASES, recording.client) ?? CLIENT_IDS.find((id) => id === recording.client);
  if (!client) throw new Error(`There is no profile for ${recording.client}.`);
  const file = [directory, join(directory, "../catalogs")]
    .map((dir) => join(dir, recording.catalog))
    .find(existsSync);
  if (!file) throw new Error(`The catalog ${recording.catalog} is missing.`);
  const seen = new Map(
    readCatalog(readFileSync(file, "utf8")).tools.map((tool) => [
      tool.name,
      pass(client, tool, recording.serverName),
    ]),
  );
  const lookUp = (name: string) => {
    const entry = seen.get(name);
    if (!entry) throw new Error(`${recording.catalog} has no tool ${name}.`);
    return entry;
  };

  let compared = 0;
  const compare = (what: string, ours: Json, theirs: Json): void => {
    compared++;
    const difference = describeDifference(ours, theirs, OWN_WORDING);
    if (difference) misses.push(`${recording.client}, ${recording.catalog}, ${what}: ${difference}`);
  };
  const dropped = [...seen].some(([name, { view }]) => !view.sent && blockersOf(name, view).length > 0);
  compare("server dropped", dropped, recording.serverDropped ?? false);
  for (const { name, sentName, sentSchema } of recording.tools) {
    const { view } = lookUp(name);
    compare(`name of ${name}`, (!dropped && view.sent?.name) || null, sentName);
    compare(`schema of ${name}`, (!dropped && view.sent?.schema) || null, sentSchema);
  }
  for (const { name, modelArguments, serverArguments } of recording.calls ?? []) {
    compare(`call of ${name}`, sendCall(lookUp(name), modelArguments).sent, serverArguments);
  }
  return compared;
}

const directory = directoryArgument("npm run recordings -- DIR", "probes.json");

const misses: string[] = [];
let total = 0;
for (const folder of readdirSync(directory, { withFileTypes: true }).filter((entry) => entry.isDirectory())) {
  const missedBefore = misses.length;
  let compared = 0;
  for (const file of jsonFilesIn(directory, folder.name)) {
    compared += replay(
      directory,
      JSON.parse(readFileSync(join(directory, folder.name, file), "utf8")),
      misses,
    );
  }
  total += compared;
  console.log(`${folder.name}: ${compared - (misses.length - missedBefore)} of ${compared} match`);
}
for (const miss of misses) console.log(`MISS ${miss}`);
console.log(`${total - misses.length} of ${total} recorded names, schemas, drops and calls match.`);
process.exitCode = total === 0 || misses.length > 0 ? 1 : 0;
