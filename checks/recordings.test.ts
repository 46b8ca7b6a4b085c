// Replays recordings of real agents and SDK clients through their routes.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { routeOf } from "../src/engine/clients/testing/routes.ts";
import { simulate } from "../src/engine/run/library.ts";
import { differencesIn } from "./comparison.ts";
import { useCounts } from "./counts.ts";
import { dataPath, findCatalog, jsonFilesIn, readJson } from "./data.ts";
import { upToProvider } from "./mocked.ts";
import { replayCatalog } from "./replay.ts";

/** Recordings of a client that behaves as another one does. */
const ALIASES = { "opencode-anthropic": "opencode" };

const count = useCounts("recordings");
const folders = readdirSync(dataPath("recordings"), { withFileTypes: true }).filter((entry) =>
  entry.isDirectory(),
);

describe.each(folders.map(({ name }) => name))("%s", (folder) => {
  test.each(jsonFilesIn("recordings", folder))("%s matches", (file) => {
    const recording = readJson("recordings", folder, file);
    const route = upToProvider(routeOf(ALIASES[recording.client] ?? recording.client));
    const catalog = findCatalog(recording.catalog, "recordings", "catalogs");
    const comparisons = replayCatalog(route, recording, catalog, { hasDescriptions: false });
    expect(differencesIn(comparisons)).toEqual([]);
    count("tools, drops and calls of agents", comparisons.length);
  });
});

describe.each(["mcp-sdk-1", "mcp-sdk-2"])("%s", (client) => {
  const probes = readJson("host-recordings/results/probes.json");
  const { results } = readJson(`host-recordings/results/${client}.json`);

  test.each(results)(
    "the result of $name matches",
    async ({ name, listed, reachedServer = false, returned = null }) => {
      // Each probe was recorded by itself, since one can fail the list for all.
      const catalog = readCatalog(
        JSON.stringify({ tools: probes.tools.filter((tool) => tool.name === name) }),
      );
      const { sent, result } = await simulate(catalog, {
        tool: name,
        args: {},
        result: probes.results[name],
        client,
      });
      expect({
        listed: result?.rejectedBy?.harm !== "server-lost",
        reachedServer: sent !== null,
        returned: result?.outcome === "delivered" ? result.given : null,
      }).toEqual({ listed, reachedServer, returned });
      count(`results of ${client}`);
    },
  );
});
