import { listedTool } from "../catalog/listed.ts";
import type { Tool } from "../catalog/types.ts";
import { type JsonObject, omit } from "../json/value.ts";
import type { Fix } from "./types.ts";

/** The JSON that a fix's `schema` replaces. */
export function fixTarget(tool: Tool, target: Fix["target"]): JsonObject | undefined {
  return target === "tool" ? listedTool(tool) : tool[`${target}Schema`];
}

export function withFix(tool: Tool, { target, schema }: Pick<Fix, "target" | "schema">): Tool {
  if (target !== "tool") return { ...tool, [`${target}Schema`]: schema };
  const { extras: _, ...rest } = tool;
  const extras = omit(schema, ...Object.keys(listedTool(rest)));
  return Object.keys(extras).length > 0 ? { ...rest, extras } : rest;
}
