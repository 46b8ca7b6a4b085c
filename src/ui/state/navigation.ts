import type { Case } from "../../case/case.ts";
import type { Finding } from "../../engine/findings/types.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { printJson } from "../widgets/print-json.ts";
import { withPayload } from "./case-store.ts";
import type { Workspace } from "./workspace.ts";

/** Tools are stored by name, which survives edits; `occurrence` tells duplicates apart. */
export function toolAt(tools: ToolEntry[], index: number): Pick<Case, "tool" | "occurrence"> {
  const tool = tools[index]?.name ?? null;
  return { tool, occurrence: tools.slice(0, index).filter(({ name }) => name === tool).length };
}

export function indexOfTool(tools: ToolEntry[], name: string | null, occurrence = 0): number {
  const matches = tools.flatMap((tool, index) => (tool.name === name ? [index] : []));
  return matches[occurrence] ?? matches[0] ?? 0;
}

export function indexOfFinding({ tools, analysis }: Workspace, finding: Finding): number {
  const index = analysis.byTool.findIndex((findings) => findings?.includes(finding));
  return index >= 0 ? index : indexOfTool(tools, finding.tool);
}

/** The change of case that opens a finding's tool, with its client and its witness in the Call pane. */
export function caseOfFinding(workspace: Workspace, finding: Finding): Partial<Case> {
  const { tool, client, witness } = finding;
  return {
    ...toolAt(workspace.tools, indexOfFinding(workspace, finding)),
    ...(client && { client }),
    ...(witness && { payloads: withPayload(tool, printJson(witness).text) }),
  };
}
