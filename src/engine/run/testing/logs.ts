/** Builds logs of JSON-RPC messages for the tests. */
import { readCatalog } from "../../catalog/read.ts";
import type { ClientId } from "../../clients/ids.ts";
import type { Finding } from "../../findings/types.ts";
import type { Json, JsonObject } from "../../json/value.ts";
import { analyze } from "../library.ts";

export const object = (properties: JsonObject, more?: JsonObject): JsonObject => ({
  type: "object",
  properties,
  ...more,
});
export const STRING = { type: "string" };
export const BOOK = object(
  {
    title: STRING,
    pages: { type: "integer", minimum: 100 },
    due: { anyOf: [{ ...STRING, format: "date-time" }, { type: "null" }] },
  },
  { required: ["title", "pages"], additionalProperties: false },
);
export const book = { title: "Emma", pages: 474 };

export const tool = {
  name: "move",
  description: "Moves.",
  inputSchema: object({
    to: { anyOf: [{ allOf: [object({ x: { type: "number" } })] }, { type: "null" }] },
    steps: { type: "integer" },
  }),
  outputSchema: object({ rows: { type: "array", items: object({ id: { type: "integer" } }) } }),
};

/** A result with the value both as text and as `structuredContent`. */
export const both = (value: JsonObject): JsonObject => ({
  content: [{ type: "text", text: JSON.stringify(value) }],
  structuredContent: value,
});
export const call = (id: number, args: JsonObject = {}, name = tool.name): JsonObject => ({
  id,
  method: "tools/call",
  params: { name, arguments: args },
});
export const answer = (id: number, rows: Json): JsonObject => ({ id, result: both({ rows }) });
export const failed = (id: number, text: string): JsonObject => ({
  id,
  result: { isError: true, content: [{ type: "text", text }] },
});

export const logOf = (
  messages: JsonObject[],
  write: (message: Json) => string = JSON.stringify,
  tools: Json[] = [tool],
): string =>
  [{ id: 0, result: { tools } }, ...messages]
    .map((message) => write({ jsonrpc: "2.0", ...message }))
    .join("\n");

/** Each entry is a tool's own members, and then its results. */
export function logWith(...entries: [Partial<typeof tool>, ...JsonObject[]][]): string {
  const messages = entries.flatMap(([{ name }, ...results]) =>
    results.flatMap((result) => [call(1, {}, name), { id: 1, result }]),
  );
  return logOf(
    messages,
    JSON.stringify,
    entries.map(([own]) => ({ ...tool, ...own })),
  );
}

export const withInput = (log: string, schema: JsonObject): string =>
  log.replace(JSON.stringify(tool.inputSchema), JSON.stringify(schema));

export async function findingsIn(text: string, clients: ClientId[] = ["mcp-sdk-1"]): Promise<Finding[]> {
  const { findings } = await analyze(readCatalog(text), { clients });
  return findings.filter(({ recorded, rule }) => recorded || rule.startsWith("recorded/"));
}

export const pointersOf = (findings: Finding[]): string[] => findings.map(({ pointer }) => pointer).sort();
