import { sentence } from "../../engine/text.ts";
import { CodeError, pastedLinesOf, toCodeError } from "../code-error.ts";
import { compile, declaredNames, type Lookup, withLookup } from "../compile.ts";
import type { Gap } from "../protocol.ts";
import { type Callable, callEntryPoint, entryPointGroups, sourceOf } from "./entry-points.ts";
import { Registry } from "./registry.ts";
import { serverScope, type Versions } from "./scope.ts";
import { describeStub, type StubContext, type StubOrigin, stub, stubOriginOf, stubText } from "./stub.ts";

export interface ServerRun {
  registry: Registry;
  /** What ended the code early. */
  failure?: CodeError;
  /** The stubs that were used, in order. */
  used: StubOrigin[];
}

/** How long a top-level `await` may take. A server may await its own end. */
const MAX_AWAIT_MS = 1000;

const sleep = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Runs a server file until it registers its tools. On failure, retries with stubs for unset environment variables. */
export async function runServer(source: string, versions: Versions): Promise<ServerRun> {
  // `import.meta` fails outside a module, and `const require` would hide the `require` that compiled imports call.
  const script = compile(
    source.replace(/\bimport\.meta\b/g, "__importMeta").replace(/\bconst require\b/, "const _require"),
  );
  const unset = new Set<string>();
  const emptyEnv = new Proxy({}, { get: (_env, name) => void unset.add(String(name)) });
  const plain = await runScript(script, versions, emptyEnv);
  if (!plain.failure || unset.size === 0) return plain;

  const needed = [...unset].filter((name) => plain.failure?.reason.includes(name));
  const names = needed.length > 0 ? needed : [...unset];
  for (const candidates of [names, [...unset]]) {
    const env = Object.fromEntries(
      candidates.map((name) => [name, stubText({ name: `process.env.${name}` })]),
    );
    const run = await runScript(script, versions, env);
    if (!run.failure) return run;
  }
  return plain;
}

async function runScript(script: string, versions: Versions, env: object): Promise<ServerRun> {
  const registry = new Registry();
  const run: ServerRun = { registry, used: [] };
  let lastUse: Error | undefined;
  const fail = (error: unknown): void => {
    const { reason, line } = toCodeError(error);
    const origin = pastedLinesOf(lastUse)[0] === line && run.used.at(-1);
    run.failure ??= new CodeError(
      origin ? `${sentence(reason)} This line uses ${describeStub(origin)}.` : reason,
      line,
    );
  };
  const callbacks: Callable[] = [];
  const onUse: StubContext["onUse"] = (origin, args) => {
    run.used.push(origin);
    lastUse = new Error();
    callbacks.push(...args.filter(isOwnFunction));
    const isGivenServer = registry.servers.some((server) => args.includes(server));
    if (isGivenServer && mayRegisterTools(origin)) registry.gaps.push(unseenTools(origin));
  };
  const receivers = Array.from(
    script.matchAll(/([\w$]+)\s*\.\s*(?:registerTool|tool|experimental)\b/g),
    ([, name]) => name as string,
  );
  const scope = serverScope({ ...versions, registry, onUse, receivers, env, onExit: fail });
  const settle = async (work: () => unknown): Promise<void> => {
    await Promise.race([(async () => work())().catch(fail), sleep(MAX_AWAIT_MS)]);
    // Let promises that the code did not await, such as `main()`, continue.
    await sleep(0);
  };

  let lookup: Lookup = () => undefined;
  const expose = (reader: Lookup): void => {
    lookup = reader;
  };
  const body = withLookup(script, (inner) => `(async (__expose) => {${inner}\n})`);
  // `with` needs non-strict code, so only this wrapper is non-strict. `this` also exposes the scope's names.
  const main = new Function("names", "with (names) return eval(this.__script)");
  const scoped = Object.create(scope.names, { __script: { value: body } });
  await settle(() => main.call(scoped, scope.names)(expose));

  const { exports } = scope.module;
  const exported = typeof exports === "function" ? { default: exports } : exports;
  const declared = [...declaredNames(script, lookup), ...Object.entries(exported)].filter(
    (entry): entry is [string, Callable] => isOwnFunction(entry[1]) && script.includes(sourceOf(entry[1])),
  );
  const argumentFor = (name: string): unknown =>
    receivers.includes(name) || /^(?:server|mcp|mcpServer)$/.test(name)
      ? scope.context.defaultServer()
      : stub({ name }, scope.context);
  const topLevelFailure = run.failure;
  for (const group of entryPointGroups(new Map(declared), callbacks)) {
    if (registry.hasRegistered) break;
    run.failure = topLevelFailure;
    for (const entry of group)
      await settle(() => callEntryPoint(entry, argumentFor, () => registry.hasRegistered));
    if (run.failure && run.failure !== topLevelFailure && registry.servers.length > 0) break;
  }
  return run;
}

function isOwnFunction(value: unknown): value is Callable {
  return typeof value === "function" && !stubOriginOf(value);
}

/** Whether a stubbed function may register tools: it is from the author's own files, or its name suggests so. */
function mayRegisterTools({ name, from = "." }: StubOrigin): boolean {
  return /^(?:[.~#]|@\/)/.test(from) || /register|tool/i.test(name);
}

function unseenTools(origin: StubOrigin): Gap {
  const reason = `The server is passed to ${describeStub(origin)}, so any tools that it adds are not checked.`;
  return { message: `${reason} \`--inside\` sees them.`, line: pastedLinesOf(new Error())[0] ?? null };
}
