import { compile, withLookup } from "../compile.ts";
import type { PastedCode } from "../protocol.ts";
import { type Callable, callEntryPoint, entryPointGroups, sourceOf } from "./entry-points.ts";
import { Registry } from "./registry.ts";
import { serverScope } from "./scope.ts";
import { stub, stubOriginOf, stubText } from "./stub.ts";

type Versions = Pick<PastedCode, "zod" | "sdk">;

/** How long a top-level `await` may take. A server may await its own end. */
const MAX_AWAIT_MS = 1000;

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs a server file until it registers its tools. On failure, retries with stubs for unset environment variables. */
export async function runServer(source: string, versions: Versions): Promise<Registry> {
  // `import.meta` fails outside a module, and `const require` would hide the `require` that compiled imports call.
  const script = compile(
    source.replace(/\bimport\.meta\b/g, "__importMeta").replace(/\bconst require\b/, "const _require"),
  );
  const unset = new Set<string>();
  const emptyEnv = new Proxy({}, { get: (_env, name) => void unset.add(String(name)) });
  const plain = await runScript(script, versions, emptyEnv);
  if (!plain.failure || unset.size === 0) return plain;

  const needed = [...unset].filter((name) => plain.failure?.reason.includes(name));
  for (const names of needed.length > 0 ? [needed, [...unset]] : [[...unset]]) {
    const env = Object.fromEntries(names.map((name) => [name, stubText({ name: `process.env.${name}` })]));
    const run = await runScript(script, versions, env);
    if (!run.failure) return run;
  }
  return plain;
}

async function runScript(script: string, { zod, sdk }: Versions, env: object): Promise<Registry> {
  const registry = new Registry(sdk);
  const settle = async (work: () => Promise<unknown>): Promise<void> => {
    await Promise.race([work().catch((error) => registry.fail(error)), sleep(MAX_AWAIT_MS)]);
    // Let promises that the code did not await, such as `main()`, continue.
    await sleep(0);
  };
  // The variables on which the code registers tools, such as `server` in `server.registerTool(…)`.
  const calls = script.matchAll(/([\w$]+)\s*\.\s*(?:registerTool|tool|experimental)\b/g);
  const receivers = Array.from(calls, ([, name]) => name);
  const missingValue = (name: string): unknown =>
    receivers.includes(name) ? registry.defaultServer() : stub({ name }, registry);
  const { names, module } = serverScope(registry, zod, env, missingValue);

  const { text, expose, declared } = withLookup(script, (inner) => `(async (__expose) => {${inner}\n})`);
  // `with` needs non-strict code, so only this wrapper is non-strict. `this` also exposes the scope's names.
  const main = new Function("names", "with (names) return eval(this.__script)");
  await settle(async () => main.call(Object.create(names, { __script: { value: text } }), names)(expose));

  const exported = typeof module.exports === "function" ? { default: module.exports } : module.exports;
  const functions = [...declared(), ...Object.entries(exported)].filter(
    (entry): entry is [string, Callable] => isOwnFunction(entry[1]) && script.includes(sourceOf(entry[1])),
  );
  const argumentFor = (name: string): unknown =>
    /^(?:server|mcp|mcpServer)$/.test(name) ? registry.defaultServer() : missingValue(name);
  const topLevelFailure = registry.failure;
  for (const group of entryPointGroups(new Map(functions), registry.stubArguments.filter(isOwnFunction))) {
    if (registry.hasRegistered) break;
    registry.failure = topLevelFailure;
    for (const entry of group)
      await settle(() => callEntryPoint(entry, argumentFor, () => registry.hasRegistered));
    if (registry.failure !== topLevelFailure && registry.servers.length > 0) break;
  }
  return registry;
}

function isOwnFunction(value: unknown): value is Callable {
  return typeof value === "function" && !stubOriginOf(value);
}
