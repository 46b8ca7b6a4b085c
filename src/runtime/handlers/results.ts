import type { JsonObject } from "../../engine/json/value.ts";
import { type ResultSample, sampleResults } from "../../engine/samples/index.ts";
import { startingResult } from "../../engine/samples/starting.ts";
import { fromEntry } from "../entries.ts";
import type { ToolEntry } from "../messages.ts";

export function startResult(tool: ToolEntry): JsonObject {
  return startingResult(fromEntry(tool));
}

export function resultSamples(entry: ToolEntry): ResultSample[] {
  return sampleResults(fromEntry(entry));
}
