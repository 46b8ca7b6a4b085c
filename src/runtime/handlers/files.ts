import { replaceTools } from "../../engine/catalog/edit.ts";
import { createLocator } from "../../engine/catalog/locate.ts";
import type { Position } from "../../engine/catalog/types.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { type FixOffer, fixesFor, fixTool as repair } from "../../engine/fixes/index.ts";
import { fromEntry, toEntry } from "../entries.ts";
import type { Subject, ToolEntry } from "../messages.ts";
import { resolveSetup } from "../subjects.ts";
import type { Audience } from "./reports.ts";

export async function fixes({
  tool,
  finding,
  setup,
  clients,
}: Subject & Audience & { finding: Finding }): Promise<FixOffer> {
  return fixesFor(fromEntry(tool), finding, { ...(await resolveSetup(setup)), clients });
}

export type Repair = Omit<Awaited<ReturnType<typeof repair>>, "tool"> & { tool: ToolEntry };

export async function fixTool({ tool, setup, clients }: Subject & Audience): Promise<Repair> {
  const result = await repair(fromEntry(tool), { ...(await resolveSetup(setup)), clients });
  return { ...result, tool: toEntry(result.tool) };
}

/** The catalog's text with some tools replaced, and the rest untouched. */
export function rewrite({ text, changed }: { text: string; changed: [number, ToolEntry][] }): string {
  return replaceTools(text, new Map(changed.map(([index, tool]) => [index, fromEntry(tool)])));
}

export function locate(params: {
  text: string;
  index: number;
  pointer: string;
  schema?: "input" | "output";
}): Position | undefined {
  return createLocator(params.text)(params.index, params.pointer, params.schema);
}
