import type { Tool } from "../catalog/types.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import { smallestValue } from "./build.ts";
import { documentedCalls } from "./documented.ts";
import { SchemaMap } from "./slots.ts";

/** The call to show first: the first one that the author documented, else a small valid one. */
export function startingSample(tool: Tool): JsonObject {
  const map = new SchemaMap(tool.inputSchema);
  const call = documentedCalls(tool, map)[0] ?? smallestValue(map.root, "");
  return isObject(call) ? call : {};
}
