// One contestant of bench/check.ts, run in a process of its own: CONTESTANT FILE
import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import { readCatalog } from "../../src/engine/catalog/read.ts";
import { CLIENT_IDS, type ClientId } from "../../src/engine/clients/ids.ts";
import { analyze } from "../../src/engine/run/library.ts";

export interface Lap {
  ms: number;
  peakMegabytes: number;
  tools: number;
}

/** It does its untimed preparation, and gives the work to time, which counts the tools that it handled. */
type Contestant = (text: string) => () => Promise<number>;

/** Reading the catalog and loading zod and the SDK are part of the time. */
function checking(clients?: ClientId[]): Contestant {
  return (text) => async () => {
    const { tools, findings } = await analyze(readCatalog(text), { converter: "faithful", clients });
    const skipped = findings.filter(
      ({ rule }) => rule === "analysis/stopped" || rule === "conversion/failed",
    );
    return tools - skipped.length;
  };
}

const CONTESTANTS: Record<string, Contestant> = {
  ajv(text) {
    const { tools } = JSON.parse(text) as { tools: { inputSchema: object }[] };
    const ajv = new Ajv({ strict: false, validateFormats: false });
    return async () => tools.map(({ inputSchema }) => ajv.compile(inputSchema)).length;
  },
  check: checking(),
  "check-all": checking(CLIENT_IDS),
};

const [name = "", file = ""] = process.argv.slice(2);
const work = CONTESTANTS[name]?.(readFileSync(file, "utf8"));
if (!work) throw new Error(`There is no contestant "${name}".`);
const start = performance.now();
const tools = await work();
const lap: Lap = {
  ms: performance.now() - start,
  peakMegabytes: process.resourceUsage().maxRSS / 1024,
  tools,
};
console.log(JSON.stringify(lap));
