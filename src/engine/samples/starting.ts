import type { Tool } from "../catalog/types.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import { Merger } from "../schema/merge/merger.ts";
import { smallestValue } from "./build.ts";
import { documentedCalls } from "./documented.ts";

/** The call to show first: the first one that the author documented, else a small valid one. */
export function startingSample(tool: Tool): JsonObject {
  const { root } = new Merger(tool.inputSchema);
  const call = documentedCalls(tool, root)[0] ?? smallestValue(root, "");
  return isObject(call) ? call : {};
}
