import type { Case } from "../../engine/link/case.ts";
import type { Finding } from "../../engine/report/types.ts";
import type { ToolEntry } from "../../worker/messages.ts";
import { printJson } from "../widgets/print-json.ts";
import { withPayload } from "./case-store.ts";

/** Tools are stored by name, which survives edits; `occurrence` tells duplicates apart. */
export function toolAt(tools: ToolEntry[], index: number): Pick<Case, "tool" | "occurrence"> {
  const tool = tools[index]?.name ?? null;
  return { tool, occurrence: tools.slice(0, index).filter(({ name }) => name === tool).length };
}

export function indexOfTool(tools: ToolEntry[], name: string | null, occurrence = 0): number {
  const matches = tools.flatMap((tool, index) => (tool.name === name ? [index] : []));
  return matches[occurrence] ?? matches[0] ?? 0;
}

/** The change of case that opens a finding's tool, with its client and its witness in the Call pane. */
export function caseOfFinding({ tool, client, witness }: Finding): Partial<Case> {
  return {
    tool,
    occurrence: 0,
    ...(client && { client }),
    ...(witness && { payloads: withPayload(tool, printJson(witness).text) }),
  };
}
