// Replays recordings of real frameworks through their routes.
import { describe, expect, test } from "vitest";
import { blocksAllTools, catalogBlockers } from "../src/engine/clients/blockers.ts";
import { FRAMEWORK_ROUTES } from "../src/engine/clients/frameworks/routes.ts";
import { routeTool } from "../src/engine/clients/routed-tool.ts";
import { giveResult, sendCall } from "../src/engine/clients/send.ts";
import { pass, routeOf } from "../src/engine/clients/testing/routes.ts";
import { isObject } from "../src/engine/json/value.ts";
import { useCounts } from "./counts.ts";
import { catalogAt, findCatalog, jsonFilesIn, readJson } from "./data.ts";
import { describeDifference } from "./difference.ts";
import { asServed, upToProvider } from "./mocked.ts";

const count = useCounts("frameworks");
const toolNamed = (tools, name) => tools.find((tool) => tool.name === name);

function compare(what, predicted, recorded) {
  expect.soft(describeDifference(predicted, recorded), what).toBeUndefined();
  count("tools, drops, calls and results");
}

/** What the model reads, without each provider's own wrapping: the texts, parsed where they are JSON. */
function unwrap(given) {
  if (Array.isArray(given)) return given.length === 1 ? unwrap(given[0]) : given.map(unwrap);
  if (typeof given === "string")
    return /^[[{]/.test(given) && isJson(given) ? unwrap(JSON.parse(given)) : given;
  if (!isObject(given)) return given ?? null;
  const { text, content, result, error, details, name, is_error, type, ...rest } = given;
  const inner = text ?? content ?? result ?? error ?? details;
  return inner === undefined || Object.keys(rest).length > 0 ? given : unwrap(inner);
}

function isJson(text) {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

describe.each(Object.keys(FRAMEWORK_ROUTES))("%s", (id) => {
  const route = upToProvider(routeOf(id));

  test.each(jsonFilesIn("host-recordings", id))("%s matches", (file) => {
    const recording = readJson("host-recordings", id, file);
    const { serverName, note } = recording;
    // A recording has a note if null members were removed before its catalog was served.
    const tools = findCatalog(recording.catalog, "host-recordings", "recordings", "catalogs").tools.map(
      (tool) => (note ? asServed(tool) : tool),
    );
    const routed = (name) => routeTool(route, toolNamed(tools, name), serverName);

    const problems = [
      ...catalogBlockers(route, { tools }, serverName).map(({ firing }) => firing),
      ...tools.flatMap(({ name }) => routed(name).view.blockedBy ?? []),
    ];
    compare("server dropped", problems.some(blocksAllTools), recording.serverDropped ?? false);
    // Where the server was dropped, each tool was also recorded in a list of its own.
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
      compare(`call of ${name}`, sendCall(routed(name), modelArguments).sent, serverArguments);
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
