// Replays recordings of real frameworks through their routes: npm run check:frameworks -- DIR

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import type { Tool } from "../src/engine/catalog/types.ts";
import { blocksAllTools, catalogBlockers } from "../src/engine/clients/blockers.ts";
import { pass, routeOf } from "../src/engine/clients/fixtures/routes.ts";
import { FRAMEWORK_ROUTES, type FrameworkRoute } from "../src/engine/clients/frameworks/routes.ts";
import { type RoutedTool, routeTool } from "../src/engine/clients/routed-tool.ts";
import { giveResult, sendCall } from "../src/engine/clients/send.ts";
import { isObject, type Json, type JsonObject } from "../src/engine/json/value.ts";
import { describeDifference } from "./difference.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";
import { asServed, upToProvider } from "./mocked.ts";

interface ListRecording {
  catalog: string;
  serverName: string;
  /** Set when null members were taken out before the catalog was served. */
  note?: string;
  /** When set, each tool was also recorded in a list of its own. */
  serverDropped?: boolean;
  tools: {
    name: string;
    sentName: string | null;
    sentSchema: Json;
    strict?: boolean;
    sentDescription?: string;
  }[];
  calls?: { name: string; modelArguments: JsonObject; serverArguments: Json }[];
}

interface ResultRecording {
  serverName: string;
  results: { name: string; listed: boolean; reachedServer: boolean; modelGiven: Json }[];
}

type Compare = (what: string, ours: Json | undefined, recorded: Json | undefined) => void;

const shared = directoryArgument(
  "npm run check:frameworks -- DIR",
  "host-recordings",
  "recordings",
  "catalogs",
);
const recordings = join(shared, "host-recordings");
const read = <T>(...path: string[]): T => JSON.parse(readFileSync(join(...path), "utf8"));

function toolsIn(file: string): Tool[] {
  const folders = [recordings, join(shared, "recordings"), join(shared, "catalogs")];
  const path = folders.map((folder) => join(folder, file)).find(existsSync);
  if (!path) throw new Error(`The catalog ${file} is missing.`);
  return readCatalog(readFileSync(path, "utf8")).tools;
}

function toolNamed(tools: Tool[], name: string): Tool {
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) throw new Error(`The recorded tool ${name} is not in its catalog.`);
  return tool;
}

function replayList(id: FrameworkRoute, recording: ListRecording, compare: Compare): void {
  const { serverName, note } = recording;
  const tools = toolsIn(recording.catalog).map((tool) => (note ? asServed(tool) : tool));
  const route = upToProvider(routeOf(id));
  const passageOf = (name: string): RoutedTool => routeTool(route, toolNamed(tools, name), serverName);

  const faults = [
    ...catalogBlockers(route, { tools }, serverName).map(({ firing }) => firing),
    ...tools.flatMap(({ name }) => passageOf(name).view.blockedBy ?? []),
  ];
  compare("server dropped", faults.some(blocksAllTools), recording.serverDropped ?? false);
  for (const { name, sentName, sentSchema, strict = false, sentDescription } of recording.tools) {
    const tool = toolNamed(tools, name);
    const { sent } = pass(id, tool, serverName).view;
    const description = sentDescription ?? tool.description ?? "";
    compare(
      name,
      sent && { ...sent, description: sent.description ?? "" },
      sentName && { name: sentName, description, schema: sentSchema, strict },
    );
  }
  for (const { name, modelArguments, serverArguments } of recording.calls ?? [])
    compare(`call of ${name}`, sendCall(passageOf(name), modelArguments).sent, serverArguments);
}

/** What the model reads, out of each provider's own wrapping: the texts, parsed where they are JSON. */
function gist(given: Json | undefined): Json {
  if (Array.isArray(given)) return given.length === 1 ? gist(given[0]) : given.map(gist);
  if (typeof given === "string")
    return /^[[{]/.test(given) && isJson(given) ? gist(JSON.parse(given)) : given;
  if (!isObject(given)) return given ?? null;
  const { text, content, result, error, details, name, is_error, type, ...rest } = given;
  const inner = text ?? content ?? result ?? error ?? details;
  return inner === undefined || Object.keys(rest).length > 0 ? given : gist(inner);
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

async function replayResults(
  id: FrameworkRoute,
  recording: ResultRecording,
  compare: Compare,
): Promise<void> {
  const tools = toolsIn("results/probes.json");
  const { results } = read<{ results: Record<string, JsonObject> }>(recordings, "results/probes.json");
  for (const { name, listed, reachedServer, modelGiven } of recording.results) {
    const routed = routeTool(upToProvider(routeOf(id)), toolNamed(tools, name), recording.serverName);
    const { given } = await giveResult(routed, results[name] as JsonObject);
    compare(
      `result of ${name}`,
      {
        listed: routed.view.sent !== null,
        reachedServer: sendCall(routed, {}).sent !== null,
        given: gist(given),
      },
      { listed, reachedServer, given: gist(modelGiven) },
    );
  }
}

const misses: string[] = [];
let total = 0;
for (const id of Object.keys(FRAMEWORK_ROUTES) as FrameworkRoute[]) {
  const [totalBefore, missedBefore] = [total, misses.length];
  const comparing =
    (file: string): Compare =>
    (what, ours, recorded) => {
      total++;
      const difference = describeDifference(ours, recorded);
      if (difference) misses.push(`${id}, ${file}, ${what}: ${difference}`);
    };
  for (const file of jsonFilesIn(recordings, id)) replayList(id, read(recordings, id, file), comparing(file));
  await replayResults(id, read(recordings, "results", `${id}.json`), comparing("results"));
  const compared = total - totalBefore;
  console.log(`${id}: ${compared - (misses.length - missedBefore)} of ${compared} match`);
}
for (const miss of misses) console.log(`MISS ${miss}`);
console.log(`${total - misses.length} of ${total} recorded tools, drops, calls and results match.`);
process.exitCode = misses.length > 0 ? 1 : 0;
