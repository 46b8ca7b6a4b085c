import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listedResult } from "../src/engine/catalog/listed.ts";
import { readCatalog } from "../src/engine/catalog/read.ts";
import type { Tool } from "../src/engine/catalog/types.ts";
import { isObject, type Json, type JsonObject } from "../src/engine/json/value.ts";
import { mapSubschemas, type Schema } from "../src/engine/schema/walk.ts";
import { wallTime, withBuiltCli, writeBeside } from "./built-cli.ts";
import type { Measurement } from "./measurement.ts";
import { nestedCatalog } from "./nested-catalog.ts";

/** Other work on the machine only ever adds time, so the fastest round counts. */
const ROUNDS = 5;
const COPIES = 10;

const AJV_SCRIPT = `import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
const ajv = new Ajv({ strict: false, validateFormats: false });
for (const { inputSchema } of JSON.parse(readFileSync(process.argv[2], "utf8")).tools) ajv.compile(inputSchema);
`;

/** Changes every subschema, so that no cache can take one copy for another. */
function distinctCopy(tool: Tool, copy: number): Tool {
  const mark = (schema: Schema): Json =>
    isObject(schema) && Object.keys(schema).length > 0 && !("$ref" in schema)
      ? { ...mapSubschemas(schema, mark), description: `${schema.description ?? ""}${copy}` }
      : schema;
  return { ...tool, name: `${tool.name}-${copy}`, inputSchema: mark(tool.inputSchema) as JsonObject };
}

function ratio(name: string, ms: number, againstMs: number, target?: number): Measurement {
  const detail = `${Math.round(ms)} ms against ${Math.round(againstMs)} ms`;
  return { name, value: ms / againstMs, unit: "ratio", target, detail };
}

function measure(name: string, tools: Tool[]): Measurement[] {
  const write = (file: string, some: Tool[]): string =>
    writeBeside(file, JSON.stringify(listedResult({ tools: some })));
  const copies = Array.from({ length: COPIES }, (_, copy) => tools.map((tool) => distinctCopy(tool, copy)));
  const [file, tenfold] = [write("tools.json", tools), write("tenfold.json", copies.flat())];
  const check = (...args: string[]): number =>
    wallTime("cli.js", "check", "--no-settings", "--fail-on", "never", ...args);
  const rounds = Array.from({ length: ROUNDS }, () => ({
    ajv: wallTime("ajv.js", file),
    check: check(file),
    all: check(file, "--client", "all"),
  }));
  const best = (contestant: "ajv" | "check" | "all"): number =>
    Math.min(...rounds.map((round) => round[contestant]));
  return [
    ratio(`check of ${name}, against ajv compiling it`, best("check"), best("ajv"), 1),
    ratio(`check of ${name} for all clients, against the default ones`, best("all"), best("check"), 3),
    ratio(`check of ten times ${name}, against once`, check(tenfold), best("check"), COPIES),
  ];
}

export function run(sharedDir: string): Promise<Measurement[]> {
  const { tools } = readCatalog(readFileSync(join(sharedDir, "catalogs/ms365.json")));
  return withBuiltCli(() => {
    writeBeside("ajv.js", AJV_SCRIPT);
    return [...measure("ms365.json", tools), ...measure("nested schemas", nestedCatalog().tools)];
  });
}
