import { replaceSchema } from "../../engine/catalog/edit.ts";
import { loadLocated, loadReader } from "../../engine/catalog/load.ts";
import { createLocator } from "../../engine/catalog/locate.ts";
import type { Position } from "../../engine/catalog/types.ts";
import { fixTool as applyFixes, type FixOptions } from "../../engine/fixes/fix-tool.ts";
import { writeFixes } from "../../engine/fixes/write.ts";
import { fromEntry, toEntry } from "../entries.ts";
import type { Parsed, ToolEntry, WorkerPayload } from "../messages.ts";
import { parsePayload } from "../payload.ts";
import { resolveSetup } from "../setup.ts";

export type ToolFixResult = Omit<Awaited<ReturnType<typeof applyFixes>>, "tool"> & { tool: ToolEntry };

export type FixRequest = WorkerPayload & Pick<FixOptions, "clients" | "cause" | "unsafe" | "timeLimit">;

export async function fixTool({ tool, setup, ...options }: FixRequest): Promise<ToolFixResult> {
  const result = await applyFixes(fromEntry(tool), { ...(await resolveSetup(setup)), ...options });
  return { ...result, tool: toEntry(result.tool) };
}

interface RewriteRequest extends Pick<FixOptions, "cause"> {
  text: string;
  changed: [number, ToolEntry][];
}

/** The catalog's text with `changed` tools replaced. Also fixes members outside the tools, as `cause` allows. */
export async function rewrite({ text, changed, cause }: RewriteRequest): Promise<string> {
  const tools = new Map(changed.map(([index, tool]) => [index, fromEntry(tool)]));
  return (await writeFixes(text, tools, cause)).text;
}

/** The text that was typed for one schema of a tool, and the catalog's text to write it into. */
export type SchemaEdit = { base: string; index: number; direction: "input" | "output"; text: string };

/** Returns the catalog's new text, or the syntax error in the typed text. Rejects if it cannot be written. */
export async function writeSchema({ base, index, direction, text }: SchemaEdit): Promise<Parsed<string>> {
  const parsed = parsePayload(text, "schema");
  if (!parsed.ok) return parsed;
  return { ok: true, value: replaceSchema(await loadReader(base), base, index, direction, parsed.value) };
}

export async function locate(params: {
  text: string;
  index: number;
  pointer: string;
  schema?: "input" | "output";
}): Promise<Position | undefined> {
  return createLocator(await loadLocated(params.text))(params.index, params.pointer, params.schema);
}
