import type { Tool } from "./types.ts";

/** Tools as the text of a `tools/list` result. */
export function catalogText(tools: Tool[]): string {
  const listed = tools.map(({ extras, ...tool }) => ({ name: tool.name, ...extras, ...(tool as object) }));
  return `${JSON.stringify({ tools: listed }, null, 2)}\n`;
}
