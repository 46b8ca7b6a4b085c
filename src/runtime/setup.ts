import { isOwnCode } from "../case/case.ts";
import { Lru } from "../engine/cache/lru.ts";
import { getConverter } from "../engine/hosts/converters/registry.ts";
import type { Converter } from "../engine/hosts/converters/types.ts";
import { prepareTool } from "../engine/pipeline/prepare.ts";
import type { PreparedTool } from "../engine/pipeline/types.ts";
import type { LoadedSetup } from "../engine/run/tasks.ts";
import { fromEntry } from "./entries.ts";
import type { Setup, WorkerPayload } from "./messages.ts";

/** Loads the converter of a setup that names the user's code or a running server. */
type ConverterLoader = (setup: Setup) => Promise<Converter>;

let loadConverter: ConverterLoader;

/** A worker's entry calls this, since the user's code runs differently in a browser and in Node. */
export function setConverterLoader(loader: ConverterLoader): void {
  loadConverter = loader;
}

/** Loads the converter that a `Setup` names, and returns it with the options. */
export async function resolveSetup(setup: Setup): Promise<LoadedSetup> {
  const { converter: id, code: _code, zod: _zod, module: _module, serverKey, ...options } = setup;
  const converter = serverKey || isOwnCode(id) ? await loadConverter(setup) : getConverter(id);
  return { ...options, converter };
}

const prepared = new Lru<string, Promise<PreparedTool>>(32);

/** Converts and publishes a tool. Cached, so that editing a call does not convert the tool again. */
export async function prepare({ tool, setup, shownFinding }: WorkerPayload): Promise<PreparedTool> {
  const prepareWith = (failsWholeList: boolean): Promise<PreparedTool> =>
    prepared.getOrCreate(tool.key + JSON.stringify(setup) + failsWholeList, async () => {
      const { converter, ...options } = await resolveSetup({ ...setup, failsWholeList });
      return prepareTool(fromEntry(tool), converter, options);
    });
  const alone = shownFinding && (await prepareWith(false));
  // An example sets a failing list aside, unless this tool fails it.
  if (!alone || alone.hosted?.inside?.failure) return prepareWith(true);
  return (await import("../engine/findings/set-aside.ts")).setAsideOthers(alone, shownFinding);
}
