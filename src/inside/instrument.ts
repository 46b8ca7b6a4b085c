import type { Definition } from "../engine/hosts/observed/zod-internals.ts";

/** The functions that the instrumented modules call. */
export interface Probes {
  schemaCreated(schema: object, definition?: Definition): void;
  sdkLoaded(): void;
  serverDefined(McpServer: { prototype: object }): void;
}

export const PROBES_KEY = "wiretype.probes";
const PROBES = `globalThis[Symbol.for("${PROBES_KEY}")]?`;

const ZOD_FILE = /node_modules[\\/]zod[\\/]/;
const SDK_FILE = /node_modules[\\/](?:@|%40)modelcontextprotocol[\\/](?:sdk|server|core)[\\/]/;

/** The statement that zod 4, or zod 3, runs for each new schema. */
const SCHEMA_START = /\binitializer\((inst), def\);|\b(this)\._def = def;/;

export function isLibraryFile(file: string): boolean {
  return ZOD_FILE.test(file) || SDK_FILE.test(file);
}

/** Inserts calls to the `Probes` functions into a source file of zod or the SDK. Line numbers do not change. */
export function instrument(source: string, file: string): string {
  if (ZOD_FILE.test(file)) return source.replace(SCHEMA_START, `${PROBES}.schemaCreated($1$2, def); $&`);
  const defines = (name: string): boolean =>
    new RegExp(`^(?:export )?class ${name} |^var ${name} = class`, "m").test(source);
  if (defines("McpServer")) return `${source}\n;${PROBES}.serverDefined(McpServer);`;
  return defines("Server") ? `${source}\n;${PROBES}.sdkLoaded();` : source;
}
