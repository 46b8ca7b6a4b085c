// Replays each folder of agent-recordings through its client, in the version that was recorded.
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { routeOf } from "../src/engine/clients/testing/routes.ts";
import { differencesIn, summarize } from "./comparison.ts";
import { dataPath, folderOf, jsonFilesIn, readJson, readText } from "./data.ts";
import { recordedClient, upToProvider } from "./mocked.ts";
import { replayCatalog, replayResult } from "./replay.ts";

const DATA = "agent-recordings";
const CATALOG_FOLDERS = [DATA, "recordings", "host-recordings", "catalogs", "superdoc"];
const MOST_SHOWN = 25;

/** The folders that hold a client under another setting or in another version. */
const clientOf = (folder) => folder.replace(/^(claude-code)-.*|^(copilot-cli)-openai$/, "$1$2");

const folders = readdirSync(dataPath(DATA), { withFileTypes: true })
  .filter((entry) => entry.isDirectory() && !["recorder", "results"].includes(entry.name))
  .map(({ name }) => name);
const resultRecordings = jsonFilesIn(DATA, "results")
  .map((file) => readJson(DATA, "results", file))
  .filter(({ client }) => client);

const expand = (_, value) => (value?.$repeat ? value.$repeat[0].repeat(value.$repeat[1]) : value);

/** Over MCP 2026-07-28 the server marked each list and result in this way. */
const markOf = ({ protocol }) => (protocol === "2026-07-28" ? { resultType: "complete" } : {});

const listOf = (tools, recording) => readCatalog(JSON.stringify({ tools, ...markOf(recording) }));

function routeFor({ client, version, refusals }) {
  // Only default settings are modelled. With tool search off, descriptions keep the limit that 2.1.303 had.
  const id = recordedClient(clientOf(client), client === "claude-code-upfront" ? "2.1.303" : version);
  if (!id) throw new Error(`The client ${clientOf(client)} is missing.`);
  // In such a recording, the mock rejected a schema as the API does.
  return refusals ? routeOf(id) : upToProvider(routeOf(id));
}

function replayFile(folder, file) {
  const recording = readJson(DATA, folder, file);
  const stored = readJson(folderOf(recording.catalog, ...CATALOG_FOLDERS), recording.catalog);
  const catalog = recording.note ? readCatalog(JSON.stringify(stored)) : listOf(stored.tools, recording);
  return replayCatalog(routeFor(recording), recording, catalog);
}

async function replayResults(recording) {
  const folder = folderOf(recording.catalog, `${DATA}/results`, "host-recordings/results");
  const { tools, results } = JSON.parse(readText(folder, recording.catalog), expand);
  const comparisons = [];
  for (const recorded of recording.results) {
    const { name } = recorded;
    if (results[name].$error) {
      console.log(`${recording.client}: ${name} is a JSON-RPC error and no result, so it is not compared`);
      continue;
    }
    const list = listOf(
      tools.filter((tool) => tool.name === name),
      recording,
    );
    const result = { ...markOf(recording), ...results[name] };
    comparisons.push(await replayResult(routeFor(recording), recording.serverName, list, result, recorded));
  }
  return comparisons;
}

test("every recording of results has a folder", () => {
  expect(folders).toEqual(expect.arrayContaining(resultRecordings.map(({ client }) => client)));
});

test.each(folders)("%s matches", async (folder) => {
  const comparisons = jsonFilesIn(DATA, folder).flatMap((file) => replayFile(folder, file));
  for (const recording of resultRecordings.filter(({ client }) => client === folder))
    comparisons.push(...(await replayResults(recording)));
  console.log([folder, ...summarize(comparisons, MOST_SHOWN)].join("\n"));
  expect(differencesIn(comparisons).length, "differences").toBe(0);
});
