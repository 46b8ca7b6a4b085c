import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import * as z from "zod";
import { convertJsonSchemaToZod } from "zod-from-json-schema";
import { readCatalog } from "../src/engine/catalog/read.ts";
import type { Tool } from "../src/engine/catalog/types.ts";
import { samplesFor } from "../src/engine/samples/index.ts";
import type { Case, Contestant, Timing } from "./convert/contestant.ts";
import type { Measurement } from "./measurement.ts";
import { nestedCatalog } from "./nested-catalog.ts";

/** Other work on the machine only ever adds time, so the fastest round counts. */
const ROUNDS = 5;
const PEERS: Contestant[] = ["z.fromJSONSchema", "zod-from-json-schema"];

/** Converts every tool and validates one full call of each, in a fresh process for every contestant. */
export async function run(sharedDir: string): Promise<Measurement[]> {
  // Inside node_modules, where the contestant finds zod.
  const cache = fileURLToPath(new URL("../node_modules/.cache", import.meta.url));
  mkdirSync(cache, { recursive: true });
  const folder = mkdtempSync(join(cache, "wiretype-convert-"));
  try {
    await buildContestant(folder);
    const ms365 = readCatalog(readFileSync(join(sharedDir, "catalogs", "ms365.json")));
    return [
      ...compare("ms365.json", ms365.tools.map(caseOf), folder, 1),
      ...compare("nested schemas", nestedCatalog().tools.map(caseOf), folder),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Built with Vite, like the package, since tsx adds a cost to every closure. */
async function buildContestant(outDir: string): Promise<void> {
  await build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    build: {
      ssr: fileURLToPath(new URL("convert/contestant.ts", import.meta.url)),
      outDir,
      target: "node20",
      rolldownOptions: { output: { entryFileNames: "contestant.mjs", chunkFileNames: "[name].mjs" } },
    },
  });
}

function compare(catalog: string, cases: Case[], folder: string, warmTarget?: number): Measurement[] {
  const file = join(folder, "cases.json");
  writeFileSync(file, JSON.stringify(cases));
  const timings = new Map<Contestant, Timing[]>(["toZod" as const, ...PEERS].map((name) => [name, []]));
  // Taking turns spreads the machine's noise over all contestants.
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, results] of timings) {
      const output = execFileSync(process.execPath, [join(folder, "contestant.mjs"), name, file]);
      results.push(JSON.parse(String(output)) as Timing);
    }
  }
  const accepted = timings.get("toZod")?.[0]?.accepted;
  if (accepted !== cases.length)
    throw new Error(`toZod accepted ${accepted} of ${cases.length} valid calls.`);

  const measure = (work: string, phase: "coldMs" | "warmMs", target?: number): Measurement => {
    const time = (library: Contestant): number =>
      Math.min(...(timings.get(library) ?? []).map((timing) => timing[phase]));
    const figures = [...timings].map(
      ([library, [first]]) =>
        `${library} ${time(library).toFixed(2)} ms${phase === "coldMs" ? ` (accepts ${first?.accepted} of ${cases.length})` : ""}`,
    );
    return {
      name: `toZod on ${catalog}, ${work}, against the faster peer`,
      value: time("toZod") / Math.min(...PEERS.map(time)),
      unit: "ratio",
      target,
      detail: figures.join(", "),
    };
  };
  return [
    measure("cold conversion and validation", "coldMs", 0.25),
    measure("warm validation", "warmMs", warmTarget),
  ];
}

function caseOf(tool: Tool): Case {
  const valid = samplesFor(tool).filter((sample) => sample.valid);
  // Where there is no full sample, the minimal one has every key already.
  const sample = valid.find(({ kind }) => kind === "full") ?? valid[0];
  if (!sample) throw new Error(`There is no valid call of ${tool.name}.`);
  const schema = tool.inputSchema;
  return { schema, call: sample.arguments, peersCanRun: peersAccept(schema, sample.arguments) };
}

function peersAccept(schema: Case["schema"], call: Case["call"]): boolean {
  try {
    return [z.fromJSONSchema(schema), convertJsonSchemaToZod(schema)].every(
      (peer) => peer.safeParse(call).success,
    );
  } catch {
    return false;
  }
}
