import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { asServed } from "../../checks/mocked.ts";
import { readCatalog } from "../../src/engine/catalog/read.ts";
import type { Tool } from "../../src/engine/catalog/types.ts";
import { type JsonObject, mapValues } from "../../src/engine/json/value.ts";
import { samplesFor } from "../../src/engine/samples/index.ts";
import { propertiesOf } from "../../src/engine/schema/walk.ts";
import type { Trial } from "./observe.ts";

/** The fullest call, the smallest with null for all that is optional, one for another branch, and one that is wrong. */
function callsOf(tool: Tool): JsonObject[] {
  const samples = samplesFor(tool);
  const last = (kind: string): JsonObject | undefined =>
    samples.findLast((sample) => sample.kind === kind)?.arguments;
  const smallest = last("minimal") ?? {};
  const padded = { ...mapValues(propertiesOf(tool.inputSchema), () => null), ...smallest };
  return [last("full") ?? smallest, padded, last("branch") ?? last("boundary"), last("near-miss")].filter(
    (call) => call !== undefined,
  );
}

export function trialsOf(tools: Tool[], withCalls: boolean): Trial[] {
  return tools.map((tool) => ({ tool, calls: withCalls ? callsOf(tool) : [] }));
}

/** The tools of each catalog in these files and folders, by the file's name. */
export function readCatalogs(paths: string[]): [name: string, tools: Tool[]][] {
  const filesIn = (folder: string): string[] =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".json"))
      .map((name) => join(folder, name));
  return paths
    .flatMap((path) => (statSync(path).isDirectory() ? filesIn(path) : [path]))
    .map((file) => [basename(file), readCatalog(readFileSync(file, "utf8")).tools.map(asServed)]);
}
