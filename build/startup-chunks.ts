import type { Rolldown } from "vite";

const STAGES =
  "sdk/spec sdk/sdk-1 agents/claude-code agents/codex agents/cursor agents/gemini-cli agents/opencode agents/vscode providers/anthropic providers/gemini providers/openai";

/** The modules that each phase of a check imports, at once or one after another. */
const PHASES: Record<string, string[]> = {
  start: ["cli/main"],
  report: ["cli/check/run", "engine/catalog/load"],
  thread: ["runtime/engine.thread", ...STAGES.split(" ").map((stage) => `engine/clients/${stage}`)],
  zod: ["engine/hosts/converters/faithful", "engine/hosts/servers/sdk-1"],
  // Keeps the command's modules, and the parts of Node that they import, out of the library.
  library: ["index"],
};

/** A check uses a small part of these, which the default splitting finds. */
const PARTLY_USED = /\/node_modules\/(zod|@modelcontextprotocol)\//;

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
  return { groups: [{ name }], includeDependenciesRecursively: false };
}
