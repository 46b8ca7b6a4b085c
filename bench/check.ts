import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import type { Tool } from "../src/engine/catalog/types.ts";
import { listedResult } from "../src/engine/catalog/write.ts";
import { isObject, type Json, type JsonObject, mapValues } from "../src/engine/json/value.ts";
import { mapSubschemas, type Schema } from "../src/engine/schema/walk.ts";
import { wallTime, withBuiltCli, writeBeside } from "./built-cli.ts";
import { type Measurement, ratio } from "./measurement.ts";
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

function write(file: string, tools: Tool[]): string {
  return writeBeside(file, JSON.stringify(listedResult({ tools })));
}

/** The time limit is lifted, so that a check cannot be fast because it gave up on a tool. */
function check(...args: string[]): number {
  return wallTime("cli.js", "check", "--no-settings", "--fail-on", "never", "--tool-timeout", "600", ...args);
}

/** The commands take turns, so that a busy moment does not favour one of them. */
function fastest<Name extends string>(commands: Record<Name, () => number>): Record<Name, number> {
  const best: Record<string, number> = mapValues(commands, () => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [name, time] of Object.entries<() => number>(commands))
      best[name] = Math.min(best[name] as number, time());
  }
  return best;
}

function againstAjv(name: string, tools: Tool[]): Measurement[] {
  const file = write("tools.json", tools);
  const { ajv, plain, faithful } = fastest({
    ajv: () => wallTime("ajv.js", file),
    plain: () => check(file),
    faithful: () => check(file, "--converter", "faithful"),
  });
  return [
    ratio(`check of ${name}, against Ajv compiling it`, plain, ajv, 1),
    ratio(`check of ${name} with faithful, against Ajv compiling it`, faithful, ajv, 1.5),
  ];
}

function growth(name: string, tools: Tool[]): Measurement[] {
  const copies = Array.from({ length: COPIES }, (_, copy) => tools.map((tool) => distinctCopy(tool, copy)));
  const [file, tenfold] = [write("tools.json", tools), write("tenfold.json", copies.flat())];
  const { plain, all } = fastest({ plain: () => check(file), all: () => check(file, "--client", "all") });
  return [
    ratio(`check of ten times ${name}, against once`, check(tenfold), plain, COPIES),
    ratio(`check of ${name} for all clients, against the default ones`, all, plain, 3),
  ];
}

function realCatalogs(sharedDir: string): [name: string, tools: Tool[]][] {
  const read = (file: string): Tool[] => readCatalog(readFileSync(join(sharedDir, "catalogs", file))).tools;
  return [["ms365.json"], ["github.json", "azure.json"]].map((files) => [
    files.join(" + "),
    files.flatMap(read),
  ]);
}

/** The whole command against a script in which Ajv only compiles the same input schemas. */
export function run(sharedDir: string): Promise<Measurement[]> {
  return withBuiltCli(() => {
    writeBeside("ajv.js", AJV_SCRIPT);
    return realCatalogs(sharedDir).flatMap(([name, tools]) => againstAjv(name, tools));
  });
}

/** How the time of a check grows with the number of tools and of clients. */
export function runGrowth(sharedDir: string): Promise<Measurement[]> {
  return withBuiltCli(() => [
    ...realCatalogs(sharedDir).flatMap(([name, tools]) => growth(name, tools)),
    ...growth("nested schemas", nestedCatalog().tools),
  ]);
}
