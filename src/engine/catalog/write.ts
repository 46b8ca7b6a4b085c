import { digitsAt, stringifyExact } from "../json/digits.ts";
import type { Json, JsonObject } from "../json/value.ts";
import type { Catalog, Tool } from "./types.ts";

/** A tool as an entry of a `tools/list` result, with all its members, including invalid ones. */
export function listedTool({ name, description, inputSchema, outputSchema, extras }: Tool): JsonObject {
  return {
    name,
    ...extras,
    ...(description !== undefined && { description }),
    inputSchema,
    ...(outputSchema && { outputSchema }),
  };
}

/** The whole `tools/list` result, as one page. Malformed entries come last. */
export function listedResult({
  tools,
  extras,
  malformed = [],
}: Pick<Catalog, "tools" | "extras" | "malformed">): JsonObject {
  const revision = tools.some(({ isStateless }) => isStateless) && { resultType: "complete" };
  return { tools: [...tools.map(listedTool), ...malformed], ...revision, ...extras };
}

/** Tools as the text of a `tools/list` result, with `extras` beside them. */
export function catalogText(tools: Tool[], extras?: JsonObject, malformed?: Json[]): string {
  const digits = Object.assign({}, ...tools.map((tool, index) => digitsAt(`/tools/${index}`, tool.digits)));
  return `${stringifyExact(listedResult({ tools, extras, malformed }), digits, "  ")}\n`;
}
