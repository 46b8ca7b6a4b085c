import type { Tool } from "../catalog/types.ts";
import { listedTool } from "../catalog/write.ts";
import type { VerifiedFix } from "../findings/advice.ts";
import { type JsonObject, omit } from "../json/value.ts";

type Target = VerifiedFix["target"];

/** The JSON that a fix's `pointer` is in. A list's own members are in no tool. */
export function fixTarget(tool: Tool, target: Target): JsonObject | undefined {
  if (target === "list") return undefined;
  return target === "tool" ? listedTool(tool) : tool[`${target}Schema`];
}

export function withFix(tool: Tool, { target, schema }: { target: Target; schema: JsonObject }): Tool {
  if (target !== "tool") return { ...tool, [`${target}Schema`]: schema };
  const { extras: _, ...rest } = tool;
  const extras = omit(schema, ...Object.keys(listedTool(rest)));
  return Object.keys(extras).length > 0 ? { ...rest, extras } : rest;
}
