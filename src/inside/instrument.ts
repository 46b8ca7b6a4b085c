import { appendFileSync } from "node:fs";
import { relative } from "node:path";
import type { Definition } from "../engine/hosts/observed/zod-internals.ts";
import type { JsonObject } from "../engine/json/value.ts";

/** The functions that the instrumented modules call. */
export interface Probes {
  schemaCreated(schema: object, definition?: Definition): void;
  convert(converter: string, args: unknown[], run: () => JsonObject): JsonObject;
  serverDefined(Server: { prototype: object }): void;
}

export const PROBES_KEY = "wiretype.probes";
const PROBES = `globalThis[Symbol.for("${PROBES_KEY}")]?`;

const ZOD_FILE = /node_modules[\\/]zod(?:-to-json-schema)?[\\/]/;
const SDK_FILE = /node_modules[\\/](?:@|%40)modelcontextprotocol[\\/](?:sdk|server|core)[\\/]/;

/** The statement that zod 4, or zod 3, runs for each new schema. */
const SCHEMA_START = /\binitializer\((inst), def\);|\b(this)\._def = def;/;
/** The start of a function that returns JSON Schema. From zod 4.2 on, every way to convert ends in `finalize`. */
const CONVERTER = /\b(?:function|const) (finalize|toJSONSchema|zodToJsonSchema)(?=\(| = \()/;
/** What makes `schema.toJSONSchema()` and Standard JSON Schema's methods. They may throw before they reach `finalize`. */
const CONVERTER_METHOD = /\bconst (create(?:To|Standard)JSONSchemaMethod)(?= = \()/g;
const SERVER_CLASS = /^(?:export )?class ((?:Mcp)?Server) |^var ((?:Mcp)?Server) = class/gm;

export function isLibraryFile(file: string): boolean {
  return ZOD_FILE.test(file) || SDK_FILE.test(file);
}

/** Inserts calls to the `Probes` functions into a source file of zod or the SDK. Line numbers do not change. */
export function instrument(source: string, file: string): string {
  const probed = (args: string, call: string): string =>
    `{ const run = () => ${call}; return ${PROBES}.convert("$1", ${args}, run) ?? run(); }`;
  const method = probed("[...args, options]", "$1Original(...args)(options)");
  if (ZOD_FILE.test(file))
    return source
      .replace(SCHEMA_START, `${PROBES}.schemaCreated($1$2, def); $&`)
      .replace(CONVERTER, `function $1(...args) ${probed("args", "$1Original(...args)")} $&Original`)
      .replace(CONVERTER_METHOD, `$& = (...args) => (options) => ${method}, $1Original`);
  const classes = Array.from(source.matchAll(SERVER_CLASS), ([, declared, assigned]) => declared ?? assigned);
  return source + classes.map((name) => `\n;${PROBES}.serverDefined(${name});`).join("");
}

/** The environment variable that names the list of loaded files. */
export const LOADED_VARIABLE = "WIRETYPE_LOADED";

/** Lists one of the server's own files. Unlike the socket, this works in the loader's thread and just before a crash. */
export function reportLoaded(path: string): void {
  try {
    if (relative(".", path).includes("node_modules")) return;
    appendFileSync(process.env[LOADED_VARIABLE] ?? "", `${path}\n`);
  } catch {} // The list is gone once Wiretype has ended.
}
