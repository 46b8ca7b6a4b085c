// Replays recordings of real frameworks through their routes.
import { describe, expect, test } from "vitest";
import { routeTool } from "../src/engine/clients/routed-tool.ts";
import { FRAMEWORK_ROUTES } from "../src/engine/clients/routes.ts";
import { giveResult, sendCall } from "../src/engine/clients/send.ts";
import { routeOf } from "../src/engine/clients/testing/routes.ts";
import { differencesIn } from "./comparison.ts";
import { useCounts } from "./counts.ts";
import { catalogAt, findCatalog, jsonFilesIn, readJson } from "./data.ts";
import { describeDifference } from "./difference.ts";
import { upToProvider } from "./mocked.ts";
import { replayCatalog, unwrap } from "./replay.ts";

const count = useCounts("frameworks");
const toolNamed = (tools, name) => tools.find((tool) => tool.name === name);

function compare(what, predicted, recorded) {
  expect.soft(describeDifference(predicted, recorded), what).toBeUndefined();
  count("tools, descriptions, drops, calls and results");
}

describe.each(Object.keys(FRAMEWORK_ROUTES))("%s", (id) => {
  const route = upToProvider(routeOf(id));

  test.each(jsonFilesIn("host-recordings", id))("%s matches", (file) => {
    const recording = readJson("host-recordings", id, file);
    const catalog = findCatalog(recording.catalog, "host-recordings", "recordings", "catalogs");
    // Where the server was dropped, each tool was also recorded in a list of its own.
    const comparisons = replayCatalog(route, recording, catalog, { isolated: true });
    expect(differencesIn(comparisons)).toEqual([]);
    count("tools, descriptions, drops, calls and results", comparisons.length);
  });

  test("the results match", async () => {
    const { tools } = catalogAt("host-recordings/results/probes.json");
    const probes = readJson("host-recordings/results/probes.json");
    const { serverName, results } = readJson(`host-recordings/results/${id}.json`);
    for (const { name, listed, reachedServer, modelGiven } of results) {
      const routed = routeTool(route, toolNamed(tools, name), serverName);
      const { given } = await giveResult(routed, probes.results[name]);
      compare(
        `result of ${name}`,
        {
          listed: routed.view.sent !== null,
          reachedServer: sendCall(routed, {}).sent !== null,
          given: unwrap(given),
        },
        { listed, reachedServer, given: unwrap(modelGiven) },
      );
    }
  });
});
