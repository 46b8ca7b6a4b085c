import { createLocator } from "../../engine/catalog/locate.ts";
import { readLocated } from "../../engine/catalog/read.ts";
import type { Position } from "../../engine/catalog/types.ts";
import {
  fixTool as applyFixes,
  type FixOffer,
  type FixOptions,
  fixesFor,
  writeFixes,
} from "../../engine/fixes/index.ts";
import { fromEntry, toEntry } from "../entries.ts";
import type { ToolEntry, WorkerPayload } from "../messages.ts";
import { resolveSetup } from "../setup.ts";
import type { FindingRequest } from "./reports.ts";

export async function fixes({ tool, finding, setup, clients }: FindingRequest): Promise<FixOffer> {
  return fixesFor(fromEntry(tool), finding, { ...(await resolveSetup(setup)), clients });
}

export type ToolFixResult = Omit<Awaited<ReturnType<typeof applyFixes>>, "tool"> & { tool: ToolEntry };

type FixRequest = WorkerPayload & Pick<FixOptions, "clients" | "cause" | "unsafe" | "timeLimit">;

export async function fixTool({ tool, setup, ...options }: FixRequest): Promise<ToolFixResult> {
  const result = await applyFixes(fromEntry(tool), { ...(await resolveSetup(setup)), ...options });
  return { ...result, tool: toEntry(result.tool) };
}

interface RewriteRequest extends Pick<FixOptions, "cause"> {
  text: string;
  changed: [number, ToolEntry][];
}

/** The catalog's text with `changed` tools replaced. Also fixes members outside the tools, as `cause` allows. */
export function rewrite({ text, changed, cause }: RewriteRequest): string {
  return writeFixes(text, new Map(changed.map(([index, tool]) => [index, fromEntry(tool)])), cause).text;
}

export function locate(params: {
  text: string;
  index: number;
  pointer: string;
  schema?: "input" | "output";
}): Position | undefined {
  return createLocator(readLocated(params.text))(params.index, params.pointer, params.schema);
}
