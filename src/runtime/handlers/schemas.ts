import type { ClientId } from "../../engine/clients/ids.ts";
import type { Blocker } from "../../engine/clients/types.ts";
import { alignKeys } from "../../engine/diff/align.ts";
import { diffSchemas } from "../../engine/diff/index.ts";
import { schemaTree } from "../../engine/diff/tree.ts";
import type { Difference, TreeNode } from "../../engine/diff/types.ts";
import type { Digits } from "../../engine/json/digits.ts";
import type { JsonObject } from "../../engine/json/value.ts";
import { propertyForms } from "../../engine/pipeline/follow.ts";
import { type ResultSample, type Sample, sampleResults, samplesFor } from "../../engine/samples/index.ts";
import { startingResult } from "../../engine/samples/starting.ts";
import { fromEntry } from "../entries.ts";
import type { ToolEntry, WorkerPayload } from "../messages.ts";
import { prepare, resolveSetup } from "../setup.ts";

export { followProperty } from "../../engine/pipeline/follow.ts";

type SchemaPair = { before: JsonObject; after: JsonObject };

/** `after` comes back with its keys in the order of `before`, so that a text diff marks only real changes. */
export function compare({ before, after }: SchemaPair): SchemaPair & { differences: Difference[] } {
  return { before, after: alignKeys(before, after) as JsonObject, differences: diffSchemas(before, after) };
}

type TreeRequest = { before: JsonObject; after: JsonObject | null; digits: (Digits | undefined)[] };

/** Builds the schema tree of `before`, marked with its differences from `after` unless that is null. */
export function tree({ before, after, digits }: TreeRequest): TreeNode {
  return schemaTree(before, after, after ? diffSchemas(before, after) : [], digits);
}

export const samples = (tool: ToolEntry): Sample[] => samplesFor(fromEntry(tool));
export const resultSamples = (tool: ToolEntry): ResultSample[] => sampleResults(fromEntry(tool));
export const startResult = (tool: ToolEntry): JsonObject => startingResult(fromEntry(tool));

/** The zod source for a tool's input or output schema. */
export async function code(params: WorkerPayload & { side: "input" | "output" }): Promise<string> {
  const { tool: entry, setup, side } = params;
  const { converter, ...options } = await resolveSetup(setup);
  const tool = fromEntry(entry);
  const inputSchema = tool[`${side}Schema`];
  if (!inputSchema) return "// This tool has no output schema.\n";
  const text = (await converter.code?.({ ...tool, inputSchema }, options, side)) ?? "";
  return text.replace(/^export const inputSchema/m, `export const ${side}Schema`);
}

export async function forms(
  params: WorkerPayload & { clients: ClientId[]; pointer: string; blockers: Blocker[] },
): ReturnType<typeof propertyForms> {
  return propertyForms(await prepare(params), params.clients, params.pointer, params.blockers);
}
