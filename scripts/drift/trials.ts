import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { asServed } from "../../checks/mocked.ts";
import { readCatalog } from "../../src/engine/catalog/read.ts";
import type { Tool } from "../../src/engine/catalog/types.ts";
import {
  canonicalJson,
  getOwn,
  isObject,
  type Json,
  type JsonObject,
  mapValues,
} from "../../src/engine/json/value.ts";
import { uniqueBy } from "../../src/engine/lists.ts";
import { samplesFor } from "../../src/engine/samples/index.ts";
import { propertiesOf } from "../../src/engine/schema/walk.ts";
import type { Trial } from "./observe.ts";

/** Values that a client may parse or coerce, and near misses. */
const AMBIGUOUS: Json[] = [
  "12345",
  '{"a":1}',
  "true",
  "[1]",
  "007",
  8,
  "1.5",
  "null",
  '{"a":"2"}',
  true,
  "1.0",
  "True",
];

const asText = (value: Json): Json => (typeof value === "string" ? value : JSON.stringify(value));

function withTextInside(value: Json): Json {
  if (Array.isArray(value)) return value.map(asText);
  return isObject(value) ? mapValues(value, asText) : value;
}

/** A call with its values as JSON text, the same one level down, and the call with one or all values ambiguous. */
function textCalls(call: JsonObject, index: number): JsonObject[] {
  let next = index;
  const ambiguous = (): Json => AMBIGUOUS[next++ % AMBIGUOUS.length] as Json;
  const keys = Object.keys(call);
  return [
    mapValues(call, asText),
    mapValues(call, withTextInside),
    { ...call, [keys[index % keys.length] ?? "undeclared"]: ambiguous() },
    mapValues(call, ambiguous),
  ];
}

/** The fullest call, the smallest with null for all that is optional, one for another branch, and one that is wrong. */
export function callsOf(tool: Tool, index: number, withText: boolean): JsonObject[] {
  const samples = samplesFor(tool);
  const last = (kind: string): JsonObject | undefined =>
    samples.findLast((sample) => sample.kind === kind)?.arguments;
  const smallest = last("minimal") ?? {};
  const fullest = last("full") ?? smallest;
  const padded = { ...mapValues(propertiesOf(tool.inputSchema), () => null), ...smallest };
  const calls = [fullest, padded, last("branch") ?? last("boundary"), last("near-miss")].filter(
    (call) => call !== undefined,
  );
  return withText ? uniqueBy([...calls, ...textCalls(fullest, index)], canonicalJson) : calls;
}

/** The trials of each catalog in these files and folders. A file with a `calls` list gets those calls alone. */
export function readTrials(
  paths: string[],
  makeCalls: (tool: Tool, index: number) => JsonObject[],
): Trial[][] {
  const filesIn = (folder: string): string[] =>
    readdirSync(folder)
      .filter((name) => name.endsWith(".json"))
      .map((name) => join(folder, name));
  return paths
    .flatMap((path) => (statSync(path).isDirectory() ? filesIn(path) : [path]))
    .map((file) => {
      const { tools, extras } = readCatalog(readFileSync(file, "utf8"));
      const own = extras?.calls as { name: string; args: JsonObject }[] | undefined;
      const results = (extras?.results ?? {}) as Record<string, JsonObject>;
      const stray = own?.find(
        ({ name, args }) => !isObject(args) || !tools.some((tool) => tool.name === name),
      );
      if (stray)
        throw new Error(
          `${file}: a call needs a listed tool's "name" and an "args" object: ${JSON.stringify(stray)}`,
        );
      return tools.map((tool, index) => ({
        source: basename(file),
        tool: own ? tool : asServed(tool),
        result: getOwn(results, tool.name),
        calls:
          own?.filter(({ name }) => name === tool.name).map(({ args }) => args) ?? makeCalls(tool, index),
      }));
    });
}
