// Usage: npm run check:diff -- DIR
// On the catalogs' schemas, the diff must find nothing where only the spelling changes, and each change that is planted.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readCatalog } from "../src/engine/catalog/read.ts";
import type { Tool } from "../src/engine/catalog/types.ts";
import { diffSchemas } from "../src/engine/diff/index.ts";
import { schemaTree } from "../src/engine/diff/tree.ts";
import type { Difference } from "../src/engine/diff/types.ts";
import { getConverter } from "../src/engine/hosts/converters/registry.ts";
import { valueAt } from "../src/engine/json/pointer.ts";
import { isObject, type Json, type JsonObject } from "../src/engine/json/value.ts";
import { smallestValue } from "../src/engine/samples/build.ts";
import { PositionIndex } from "../src/engine/samples/position-index.ts";
import { callWith, nameOf, pointerOf } from "../src/engine/samples/positions.ts";
import { createValidator } from "../src/engine/schema/validator.ts";
import { mapSubschemas, type Schema } from "../src/engine/schema/walk.ts";
import { directoryArgument, jsonFilesIn } from "./directory.ts";

const MOST_MISSES_SHOWN = 5;
const HARMLESS: Difference["kind"][] = ["type-gained", "undecided"];

/** What is wrong with the diff of one tool. Undefined where the case does not apply to the tool. */
type Case = (tool: Tool) => Promise<string[] | undefined>;

function falseDifferences({ inputSchema }: Tool, after: JsonObject, allowed: Difference["kind"][]): string[] {
  const differences = diffSchemas(inputSchema, after);
  schemaTree(inputSchema, after, differences);
  return differences
    .filter(({ kind }) => !allowed.includes(kind))
    .map(({ kind, message }) => `${kind}: ${message}`);
}

/** The same schema with a comment everywhere, so that no part of it is skipped as identical. */
function commented(schema: Schema): Json {
  return isObject(schema) ? { ...mapSubschemas(schema, commented), $comment: "copy" } : schema;
}

const published =
  (sdk: 1 | 2): Case =>
  async (tool) => {
    const hosted = await getConverter("faithful").host(tool, { sdk, danglingRefs: "any" });
    return falseDifferences(tool, hosted.published.inputSchema, HARMLESS);
  };

/** Bounds the length of the deepest string at which the validator then rejects a call that it accepted. */
function withPlantedLimit(schema: JsonObject): { after: JsonObject; pointer: string } | undefined {
  const wasValid = createValidator(schema);
  for (const position of new PositionIndex(schema).all.toReversed()) {
    const value = smallestValue(position.merged, nameOf(position));
    const call = typeof value === "string" ? callWith(position, value) : undefined;
    if (!call || !wasValid(call).valid) continue;
    const after = structuredClone(schema);
    const pointer = pointerOf(position);
    const node = valueAt(after, pointer);
    if (isObject(node)) node.maxLength = 0;
    if (createValidator(after)(call).valid === false) return { after, pointer };
  }
  return undefined;
}

const planted: Case = async ({ inputSchema }) => {
  const { after, pointer } = withPlantedLimit(inputSchema) ?? {};
  if (!after) return undefined;
  const reports = (from: JsonObject, to: JsonObject, expected: Difference["kind"]): boolean =>
    diffSchemas(from, to).some(({ kind }) => kind === expected || kind === "undecided");
  return [
    ...(reports(inputSchema, after, "narrowed") ? [] : [`a new limit at ${pointer} is missed`]),
    ...(reports(after, inputSchema, "widened") ? [] : [`a lifted limit at ${pointer} is missed`]),
  ];
};

const CASES: Record<string, Case> = {
  "no difference from a commented copy": async (tool) =>
    falseDifferences(tool, commented(tool.inputSchema) as JsonObject, []),
  "no loss in what faithful publishes on SDK 1.x": published(1),
  "no loss in what faithful publishes on SDK 2.x": published(2),
  "a planted limit is found, both ways": planted,
};

const folder = join(directoryArgument("npm run check:diff -- DIR", "catalogs/"), "catalogs");
const tools = jsonFilesIn(folder).flatMap((file) => readCatalog(readFileSync(join(folder, file))).tools);

for (const [claim, run] of Object.entries(CASES)) {
  let tried = 0;
  const misses: string[] = [];
  for (const tool of tools) {
    const faults = await run(tool);
    if (faults) tried++;
    if (faults?.[0]) misses.push(`${tool.name}: ${faults[0]}`);
  }
  console.log(`${tried - misses.length} of ${tried} tools: ${claim}`);
  for (const miss of misses.slice(0, MOST_MISSES_SHOWN)) console.log(`  missed: ${miss}`);
  if (misses.length > 0 || tried === 0) process.exitCode = 1;
}
