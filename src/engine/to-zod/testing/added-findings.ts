import type { Tool } from "../../catalog/types.ts";
import type { Harm } from "../../causes/types.ts";
import { CLIENT_IDS } from "../../clients/ids.ts";
import { analyzeTool } from "../../findings/analyze-tool.ts";
import { type JsonObject, jsonEqual, omit } from "../../json/value.ts";

/** If a rule already loses the whole tool, a second location adds no harm. */
const FINAL: Harm[] = ["server-lost", "request-refused", "tool-lost"];

/** For tests and checks: the errors and warnings, on any route, that a published tool has more of than its source. */
export async function addedFindings(source: Tool, published: Tool): Promise<string[]> {
  const { inputSchema, outputSchema } = asCompared(source, published);
  const added = await compare(source, { ...source, inputSchema });
  if (!outputSchema) return added;
  // Checked separately, because an output schema that fails every call would hide problems in the arguments.
  const resultOnly: Tool = { ...source, inputSchema: { type: "object" } };
  return [...added, ...(await compare(resultOnly, { ...resultOnly, outputSchema }))];
}

/** All that `addedFindings` reads of a published tool. */
export function asCompared(source: Tool, published: Tool): Pick<Tool, "inputSchema" | "outputSchema"> {
  return {
    inputSchema: withoutSdkLabel(published.inputSchema, source.inputSchema),
    outputSchema: published.outputSchema && withoutSdkLabel(published.outputSchema, source.outputSchema),
  };
}

async function compare(source: Tool, comparable: Tool): Promise<string[]> {
  if (jsonEqual(comparable as unknown as JsonObject, source as unknown as JsonObject)) return [];
  const before = await countFindings(source);
  return [...(await countFindings(comparable))].flatMap(([kind, count]) =>
    count > (before.get(kind) ?? 0) ? [`${kind}: ${before.get(kind) ?? 0} to ${count}`] : [],
  );
}

/** The SDKs write a `$schema` whatever they are given. */
function withoutSdkLabel(published: JsonObject, source: JsonObject | undefined): JsonObject {
  return source?.$schema === undefined ? omit(published, "$schema") : published;
}

async function countFindings(tool: Tool): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  for (const { client, rule, severity, harm } of (await analyzeTool(tool, { clients: CLIENT_IDS }))
    .findings) {
    // An error counts as a warning too, so that one which only became milder adds nothing.
    for (const level of { error: ["error", "warning"], warning: ["warning"], info: [] }[severity]) {
      const kind = `${level} ${rule} for ${client ?? "every client"}`;
      counts.set(kind, FINAL.includes(harm) ? 1 : (counts.get(kind) ?? 0) + 1);
    }
  }
  return counts;
}
