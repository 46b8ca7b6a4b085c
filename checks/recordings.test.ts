// Replays recordings of real agents and SDK clients through their routes.
import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { blockersOf } from "../src/engine/clients/blockers.ts";
import { sendCall } from "../src/engine/clients/send.ts";
import { pass } from "../src/engine/clients/testing/routes.ts";
import { simulate } from "../src/engine/run/library.ts";
import { useCounts } from "./counts.ts";
import { dataPath, findCatalog, jsonFilesIn, readJson } from "./data.ts";
import { describeDifference } from "./difference.ts";

/** Recordings of a client that behaves as another one does. */
const ALIASES = { "opencode-anthropic": "opencode" };
/** Gemini CLI adds this parameter, and Wiretype describes it in its own words. */
const OWN_WORDING = "/properties/wait_for_previous/description";

const count = useCounts("recordings");
const folders = readdirSync(dataPath("recordings"), { withFileTypes: true }).filter((entry) =>
  entry.isDirectory(),
);

describe.each(folders.map(({ name }) => name))("%s", (folder) => {
  test.each(jsonFilesIn("recordings", folder))("%s matches", (file) => {
    const { client, catalog, serverName, serverDropped, tools, calls } = readJson("recordings", folder, file);
    const routed = new Map(
      findCatalog(catalog, "recordings", "catalogs").tools.map((tool) => [
        tool.name,
        pass(ALIASES[client] ?? client, tool, serverName),
      ]),
    );
    const compare = (what, predicted, recorded) => {
      expect.soft(describeDifference(predicted, recorded, OWN_WORDING), what).toBeUndefined();
      count("names, schemas, drops and calls of agents");
    };

    const isDropped = [...routed].some(([name, { view }]) => !view.sent && blockersOf(name, view).length > 0);
    compare("server dropped", isDropped, serverDropped ?? false);
    for (const { name, sentName, sentSchema } of tools) {
      const { view } = routed.get(name);
      compare(`name of ${name}`, (!isDropped && view.sent?.name) || null, sentName);
      compare(`schema of ${name}`, (!isDropped && view.sent?.schema) || null, sentSchema);
    }
    for (const { name, modelArguments, serverArguments } of calls ?? [])
      compare(`call of ${name}`, sendCall(routed.get(name), modelArguments).sent, serverArguments);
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
