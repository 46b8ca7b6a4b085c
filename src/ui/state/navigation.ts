import type { Case } from "../../case/case.ts";
import type { ToolEntry } from "../../runtime/messages.ts";

/** Identifies the tool at `index` by name, which survives edits. `occurrence` tells duplicate names apart. */
export function toolAt(tools: ToolEntry[], index: number): Pick<Case, "tool" | "occurrence"> {
  const tool = tools[index]?.name ?? null;
  return { tool, occurrence: tools.slice(0, index).filter(({ name }) => name === tool).length };
}

export function indexOfTool(tools: ToolEntry[], name: string | null, occurrence = 0): number {
  const matches = tools.flatMap((tool, index) => (tool.name === name ? [index] : []));
  return matches[occurrence] ?? matches[0] ?? 0;
}
