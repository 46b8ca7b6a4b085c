import { isOwnCode } from "../case/case.ts";
import { Lru } from "../engine/cache/lru.ts";
import { getConverter } from "../engine/hosts/converters/registry.ts";
import type { Converter } from "../engine/hosts/converters/types.ts";
import { prepareTool } from "../engine/pipeline/prepare.ts";
import type { PipelineOptions, PreparedTool } from "../engine/pipeline/types.ts";
import { fromEntry } from "./entries.ts";
import type { Setup, Subject } from "./messages.ts";
import { askSandbox } from "./page-link.ts";

/** A setup as the engine takes it. */
export async function resolveSetup({
  converter,
  code = "",
  ...options
}: Setup): Promise<PipelineOptions & { converter: Converter }> {
  if (!isOwnCode(converter)) return { ...options, converter: getConverter(converter) };
  const { sandboxConverter } = await import("../sandbox/remote.ts");
  return { ...options, converter: sandboxConverter(askSandbox, converter, code) };
}

const prepared = new Lru<string, Promise<PreparedTool>>(32);

/** Remembered, so that editing a payload converts nothing again. */
export function prepare({ tool, setup }: Subject): Promise<PreparedTool> {
  return prepared.getOrCreate(tool.key + JSON.stringify(setup), async () => {
    const { converter, ...options } = await resolveSetup(setup);
    return prepareTool(fromEntry(tool), converter, options);
  });
}
