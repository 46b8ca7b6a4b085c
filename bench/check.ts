import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { readCatalog } from "../src/engine/catalog/read.ts";
import type { Tool } from "../src/engine/catalog/types.ts";
import { catalogText } from "../src/engine/catalog/write.ts";
import { isObject, type Json, type JsonObject } from "../src/engine/json/value.ts";
import { mapSubschemas, type Schema } from "../src/engine/schema/walk.ts";
import type { Lap } from "./contestants/check.ts";
import { type Measurement, median } from "./measurement.ts";

/** Other work on the machine only ever adds time, so the fastest round counts. */
const ROUNDS = 5;
const COPIES = 10;
const OUT_DIR = fileURLToPath(new URL("../node_modules/.cache/wiretype-bench", import.meta.url));

/** Built as the CLI is: tsx would add its own cost to every closure. */
async function buildContestant(): Promise<string> {
  await build({
    configFile: false,
    logLevel: "error",
    publicDir: false,
    build: {
      ssr: fileURLToPath(new URL("contestants/check.ts", import.meta.url)),
      outDir: OUT_DIR,
      emptyOutDir: true,
      target: "node20",
      rolldownOptions: { output: { entryFileNames: "check.mjs", chunkFileNames: "[name]-[hash].mjs" } },
    },
  });
  return join(OUT_DIR, "check.mjs");
}

/** Changes every subschema, so that no cache can take one copy for another. */
function distinctCopy(tool: Tool, copy: number): Tool {
  const mark = (schema: Schema): Json =>
    isObject(schema) && Object.keys(schema).length > 0 && !("$ref" in schema)
      ? { ...mapSubschemas(schema, mark), description: `${schema.description ?? ""}${copy}` }
      : schema;
  return { ...tool, name: `${tool.name}-${copy}`, inputSchema: mark(tool.inputSchema) as JsonObject };
}

export async function run(sharedDir: string): Promise<Measurement[]> {
  const script = await buildContestant();
  const file = join(sharedDir, "catalogs/ms365.json");
  const { tools } = readCatalog(readFileSync(file));
  const largeFile = join(OUT_DIR, "large.json");
  const copies = Array.from({ length: COPIES }, (_, copy) => tools.map((tool) => distinctCopy(tool, copy)));
  writeFileSync(largeFile, catalogText(copies.flat()));

  const lap = (contestant: string, input: string, expectedTools: number): Lap => {
    const result = JSON.parse(
      execFileSync(process.execPath, [script, contestant, input], { encoding: "utf8" }),
    ) as Lap;
    if (result.tools !== expectedTools)
      throw new Error(`${contestant} handled ${result.tools} of ${expectedTools} tools.`);
    return result;
  };
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ajv: lap("ajv", file, tools.length),
    check: lap("check", file, tools.length),
    all: lap("check-all", file, tools.length),
  }));
  const large = lap("check", largeFile, tools.length * COPIES);
  const ajvMs = Math.min(...rounds.map(({ ajv }) => ajv.ms));
  const checkMs = Math.min(...rounds.map(({ check }) => check.ms));
  const allMs = Math.min(...rounds.map(({ all }) => all.ms));
  const megabytes = median(rounds.map(({ check }) => check.peakMegabytes));

  const ratio = (name: string, a: number, b: number, unit: string, target: number): Measurement => {
    const detail = `${Math.round(a)} ${unit} against ${Math.round(b)} ${unit}`;
    return { name, value: a / b, unit: "ratio", target, detail };
  };
  return [
    ratio("check of ms365.json, against ajv compiling it", checkMs, ajvMs, "ms", 2),
    ratio("check with all routes, against the default ones", allMs, checkMs, "ms", 3),
    ratio("check of ten times the catalog: time", large.ms, checkMs, "ms", 12),
    ratio("check of ten times the catalog: peak memory", large.peakMegabytes, megabytes, "MB", 10),
  ];
}
