import { readFileSync } from "node:fs";
import type { Rolldown } from "vite";
import { DEFAULT_CLIENTS, descriptorOf } from "../src/engine/clients/ids.ts";

const LOADER = readFileSync(new URL("../src/engine/clients/load.ts", import.meta.url), "utf8");

/** The module that the loader imports for a stage. */
function moduleOf(stage: string): string {
  const [, path] =
    new RegExp(`^ +"?${stage}"?: async \\(\\) =>\\s+\\(await import\\("\\./(.+)\\.ts"`, "m").exec(LOADER) ??
    [];
  if (!path) throw new Error(`load.ts has no import for the stage ${stage}.`);
  return `engine/clients/${path}`;
}

const DEFAULT_STAGES = DEFAULT_CLIENTS.flatMap((id) => descriptorOf(id).stages);

/** The modules that each phase of a check imports, at once or one after another. */
const PHASES: Record<string, string[]> = {
  start: ["cli/main"],
  report: ["cli/check/run", "engine/catalog/load"],
  thread: ["runtime/engine.thread", ...DEFAULT_STAGES.map(moduleOf)],
  zod: ["engine/hosts/converters/faithful", "engine/hosts/servers/sdk-1"],
  // Keeps the command's modules, and the parts of Node that they import, out of the library.
  library: ["index"],
};

/** A check uses a small part of these, which the default splitting finds. `read.ts` imports every parser. */
const PARTLY_USED = /\/node_modules\/(zod|@modelcontextprotocol)\/|\/catalog\/read\.ts$/;

/**
 * Puts the modules that the same phases need into one chunk. Node takes about 1 ms for each file, and by default a
 * worker would load 60 small ones.
 */
export function startupChunks(sourceDir: string): Rolldown.CodeSplittingOptions {
  const phasesOf = new Map<string, Set<string>>();
  const name: Rolldown.CodeSplittingNameFunction = (id, context) => {
    const add = (module: string, phase: string): void => {
      const phases = phasesOf.get(module) ?? new Set();
      if (phases.has(phase) || PARTLY_USED.test(module)) return;
      phasesOf.set(module, phases.add(phase));
      for (const imported of context.getModuleInfo(module)?.importedIds ?? []) add(imported, phase);
    };
    if (phasesOf.size === 0)
      for (const [phase, roots] of Object.entries(PHASES))
        for (const root of roots) add(`${sourceDir}/${root}.ts`, phase);
    return context.getModuleInfo(id)?.isEntry ? null : [...(phasesOf.get(id) ?? [])].join("-") || null;
  };
  return { groups: [{ name, debugName: "startup phases" }], includeDependenciesRecursively: false };
}
