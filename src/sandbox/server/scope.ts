import type { SdkVersion } from "../../engine/hosts/converters/types.ts";
import type { ZodVersion } from "../../engine/hosts/observed/types.ts";
import { SERVER_INFO } from "../../engine/hosts/servers/sdk.ts";
import { zodModule } from "../zod-modules.ts";
import { sdkExports, sdkOfModule } from "./modules.ts";
import type { Registry } from "./registry.ts";
import { missingIn, moduleWith, type Onlooker, standIn } from "./stand-in.ts";

export interface ScopeOptions {
  zod: ZodVersion;
  sdk: SdkVersion;
  registry: Registry;
  onUse: Onlooker["onUse"];
  /** The names on which the code registers tools. */
  receivers: string[];
  env: object;
  /** Called when the code gives up, with the last error that it logged. */
  onExit(error: Error): void;
}

export interface Scope {
  /** Every name that the code uses and does not declare. */
  names: object;
  module: { exports: object };
  onlooker: Onlooker;
}

const FILE = "/server.js";
/** Code asks for these to learn where it runs. */
const OTHER_RUNTIMES = ["window", "document", "Deno", "Bun"];
/** These reach outside or keep running, or only Node has them, and the page and the CLI must agree. */
const REPLACED = ["fetch", "setInterval", "setImmediate", "Buffer", "global", "WebSocket"];

/** What a server file finds around it: real zod and SDKs, and stand-ins for all that needs Node. */
export function serverScope({ zod, sdk, registry, onUse, receivers, env, onExit }: ScopeOptions): Scope {
  const sdks = sdkExports(registry);
  let given: object | undefined;
  const givenServer = (): object => {
    given ??= new sdks[sdk].McpServer(SERVER_INFO);
    return given;
  };

  const onlooker = { onUse, givenServer };

  let logged: Error | undefined;
  const log = (...args: unknown[]): void => {
    logged = args.find((each) => each instanceof Error) ?? logged;
  };
  const exit = (): void => logged && onExit(logged);
  const members = { env, argv: ["node", FILE], platform: "linux", exit };
  const process = moduleWith(members, "node:process", onlooker);

  const module = { exports: {} };
  const require = (name: string): unknown => {
    if (/^(?:node:)?process$/.test(name)) return moduleWith({ ...members, default: process }, name, onlooker);
    const version = sdkOfModule(name);
    if (version) return moduleWith(sdks[version], name, onlooker);
    // CommonJS may call a module itself, as in `express()`.
    const exports = moduleWith({}, name, onlooker);
    const whole = standIn({ name: "default", from: name }, onlooker) as object;
    return zodModule(name, zod) ?? new Proxy(whole, { get: (_whole, key) => Reflect.get(exports, key) });
  };

  const known: Record<string, unknown> = {
    ...sdks[sdk],
    z: zodModule("zod", zod),
    require: Object.assign(require, { main: module }),
    module,
    exports: module.exports,
    process,
    console: new Proxy({}, { get: () => log }),
    __importMeta: { url: `file://${FILE}`, filename: FILE, dirname: "/", main: true },
    JSON: Object.create(JSON, { parse: { value: passingStandIns(JSON.parse, onlooker) } }),
    URL: passingStandIns(URL, onlooker),
    registerTool: (...args: unknown[]) =>
      (givenServer() as { registerTool(...args: unknown[]): unknown }).registerTool(...args),
  };
  const names = new Proxy(known, {
    has: (_known, name: string) =>
      Object.hasOwn(known, name) ||
      REPLACED.includes(name) ||
      !(name in globalThis || OTHER_RUNTIMES.includes(name)),
    get(_known, name) {
      if (typeof name === "symbol") return undefined;
      if (Object.hasOwn(known, name)) return known[name];
      return receivers.includes(name) ? givenServer() : standIn({ name }, onlooker);
    },
  });
  return { names, module, onlooker };
}

/** For built-ins that would throw at a stand-in, as in `JSON.parse(readFileSync("package.json"))`. */
function passingStandIns<Builtin extends object>(builtin: Builtin, onlooker: Onlooker): Builtin {
  const passed = (args: unknown[]): object | undefined => {
    const missing = args.map(missingIn).find(Boolean);
    return missing && (standIn(missing, onlooker) as object);
  };
  return new Proxy(builtin, {
    apply: (target, self, args) => passed(args) ?? Reflect.apply(target as never, self, args),
    construct: (target, args) => passed(args) ?? Reflect.construct(target as never, args),
  });
}
