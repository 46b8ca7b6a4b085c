// Replays what the real SDK clients made of results: npm run check:results -- DIR
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import { type JsonObject, jsonEqual } from "../src/engine/json/value.ts";
import { simulate } from "../src/engine/run/library.ts";
import { directoryArgument } from "./directory.ts";

interface Recorded {
  name: string;
  listed: boolean;
  reachedServer?: boolean;
  returned?: JsonObject | null;
}

const folder = join(
  directoryArgument("npm run check:results -- DIR", "host-recordings"),
  "host-recordings/results",
);
const textOf = (file: string): string => readFileSync(join(folder, file), "utf8");
const probes = JSON.parse(textOf("probes.json")) as {
  tools: JsonObject[];
  results: Record<string, JsonObject>;
};

let misses = 0;
for (const client of ["mcp-sdk-1", "mcp-sdk-2"] as const) {
  const { results } = JSON.parse(textOf(`${client}.json`)) as { results: Recorded[] };
  let matches = 0;
  for (const { name, listed, reachedServer = false, returned = null } of results) {
    // Each probe was recorded by itself, since one can fail the list for all.
    const catalog = readCatalog(JSON.stringify({ tools: probes.tools.filter((tool) => tool.name === name) }));
    const { sent, result } = await simulate(catalog, {
      tool: name,
      args: {},
      result: probes.results[name],
      client,
    });
    const ours = {
      listed: result?.rejectedBy?.harm !== "server-lost",
      reachedServer: sent !== null,
      returned: result?.outcome === "delivered" ? result.given : null,
    };
    if (jsonEqual(ours, { listed, reachedServer, returned })) matches++;
    else
      console.log(
        `MISS ${client}, ${name}: ${JSON.stringify(ours)}, recorded ${JSON.stringify({ listed, reachedServer, returned })}`,
      );
  }
  console.log(`${client}: ${matches} of ${results.length} match`);
  misses += results.length - matches || Number(results.length === 0);
}
process.exitCode = misses > 0 ? 1 : 0;
