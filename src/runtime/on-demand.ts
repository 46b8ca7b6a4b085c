import type { Methods } from "./rpc.ts";

/** Handlers whose module is loaded by the first request for one, so that a worker starts quickly. */
export function onDemand<Module extends Methods<Module>, Name extends keyof Module>(
  load: () => Promise<Module>,
  names: Name[],
): Pick<Module, Name> {
  const forward = (name: Name) => async (params: never) => (await load())[name]?.(params);
  return Object.fromEntries(names.map((name) => [name, forward(name)])) as unknown as Pick<Module, Name>;
}
