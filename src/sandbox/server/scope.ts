import { zodToJsonSchema } from "zod-to-json-schema";
import type { ZodVersion } from "../../engine/hosts/observed/types.ts";
import { sdkOfModule, ZOD_3_CONVERTER } from "../recognize.ts";
import { zodModule } from "../zod-modules.ts";
import type { Registry } from "./registry.ts";
import { findStub, moduleWith, type StubContext, stub, stubOriginOf } from "./stub.ts";

const FILE = "/server.js";
/** These globals get no stub, because code tests for them to detect its runtime. */
const OTHER_RUNTIMES = ["window", "document", "Deno", "Bun"];
/** Globals that use the network, keep running or exist only in Node. Stubbed so that the page and the CLI agree. */
const STUBBED_GLOBALS = ["fetch", "setInterval", "setImmediate", "Buffer", "global", "WebSocket"];

/** The globals and modules of a server file: the real zod and SDKs, stubs for Node, and `missing` for other names. */
export function serverScope(
  run: Registry,
  zod: ZodVersion,
  env: object,
  missing: (name: string) => unknown,
): { names: object; module: { exports: object } } {
  let logged: Error | undefined;
  const log = (...args: unknown[]): void => {
    logged = args.find((each) => each instanceof Error) ?? logged;
  };
  // Code that exits has usually logged the reason.
  const exit = (): void => logged && run.fail(logged);
  const members = { env, argv: ["node", FILE], platform: "linux", exit };
  const process = moduleWith(members, "node:process", run);

  // The real one would publish a stub as a schema that accepts anything.
  const convert = (...args: Parameters<typeof zodToJsonSchema>): unknown => {
    const cause = findStub(args[0]);
    return cause === "computed" ? Number.NaN : cause ? stub(cause, run) : zodToJsonSchema(...args);
  };

  const module = { exports: {} };
  const require = (name: string): unknown => {
    if (/^(?:node:)?process$/.test(name)) return moduleWith({ ...members, default: process }, name, run);
    if (name === ZOD_3_CONVERTER)
      return moduleWith({ zodToJsonSchema: convert, default: convert }, name, run);
    const version = sdkOfModule(name);
    if (version) return moduleWith(run.sdks[version], name, run);
    // CommonJS may call a module itself, as in `express()`.
    const exports = moduleWith({}, name, run);
    const whole = stub({ name: "default", from: name }, run) as object;
    return zodModule(name, zod) ?? new Proxy(whole, { get: (_whole, key) => Reflect.get(exports, key) });
  };

  const known: Record<string, unknown> = {
    ...run.sdks[run.sdk],
    z: zodModule("zod", zod),
    require: Object.assign(require, { main: module }),
    module,
    exports: module.exports,
    process,
    console: new Proxy({}, { get: () => log }),
    __importMeta: { url: `file://${FILE}`, filename: FILE, dirname: "/", main: true },
    JSON: Object.create(JSON, { parse: { value: acceptingStubs(JSON.parse, run) } }),
    URL: acceptingStubs(URL, run),
    registerTool: (...args: unknown[]) => run.defaultServer().registerTool(...args),
  };
  // Every name that the code uses and does not declare.
  const names = new Proxy(known, {
    has: (_known, name: string) =>
      Object.hasOwn(known, name) ||
      STUBBED_GLOBALS.includes(name) ||
      !(name in globalThis || OTHER_RUNTIMES.includes(name)),
    get(_known, name) {
      if (typeof name === "symbol") return undefined;
      return Object.hasOwn(known, name) ? known[name] : missing(name);
    },
  });
  return { names, module };
}

/** Wraps a built-in so that it returns a stub when given one, as in `JSON.parse(readFileSync("package.json"))`. */
function acceptingStubs<Builtin extends object>(builtin: Builtin, run: StubContext): Builtin {
  const passed = (args: unknown[]): object | undefined => {
    const origin = args.map(stubOriginOf).find(Boolean);
    return origin && (stub(origin, run) as object);
  };
  return new Proxy(builtin, {
    apply: (target, self, args) => passed(args) ?? Reflect.apply(target as never, self, args),
    construct: (target, args) => passed(args) ?? Reflect.construct(target as never, args),
  });
}
