import "./jitless.ts";
import * as calls from "./handlers/calls.ts";
import { servePage } from "./page-link.ts";

type Handlers = Record<string, (params: never) => unknown>;

/** Keeps all that the first verdict does not need out of the first load. */
function onDemand<Module extends Handlers, Name extends keyof Module>(
  load: () => Promise<Module>,
  names: Name[],
): Pick<Module, Name> {
  const forward = (name: Name) => async (params: never) => (await load())[name]?.(params);
  return Object.fromEntries(names.map((name) => [name, forward(name)])) as unknown as Pick<Module, Name>;
}

const handlers = {
  ping: (_: null): null => null,
  ...calls,
  ...onDemand(() => import("./handlers/cases.ts"), ["decodeCase", "restoreCase"]),
  ...onDemand(() => import("./handlers/schemas.ts"), ["compare", "tree", "samples", "code"]),
  ...onDemand(() => import("./handlers/reports.ts"), ["analyze", "combine", "review", "shrink"]),
  ...onDemand(() => import("./handlers/files.ts"), ["fixes", "fixTool", "rewrite", "locate"]),
};

export type EngineApi = typeof handlers;

servePage(handlers);
