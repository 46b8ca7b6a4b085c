import { completable } from "@modelcontextprotocol/sdk/server/completable.js";
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { McpServer, ResourceTemplate } from "@modelcontextprotocol/sdk/server/mcp.js";
import * as types from "@modelcontextprotocol/sdk/types.js";
import * as sdk2 from "@modelcontextprotocol/server";
import type { SdkVersion } from "../../engine/hosts/converters/types.ts";
import { asMcpServer, type McpServerInternals } from "../../engine/hosts/observed/sdk-internals.ts";
import { SERVER_INFO, SERVER_OPTIONS } from "../../engine/hosts/servers/sdk.ts";
import { code, sentence } from "../../engine/text.ts";
import { CodeError, pastedLinesOf, toCodeError } from "../code-error.ts";
import type { Gap } from "../protocol.ts";
import { rememberLine } from "./lines.ts";
import { describeStub, findStub, type StubContext, type StubOrigin, stubOriginOf } from "./stub.ts";

type ToolServer = { registerTool(...args: unknown[]): unknown };
type Method = (this: McpServerInternals, ...args: unknown[]) => unknown;

/** Replaces every tool's handler, so that none can run. */
function noHandler(): never {
  throw new Error("No handler runs here.");
}

/** What `registerTool` returns to the pasted code for a tool that we skip. */
const NO_TOOL = { enable() {}, disable() {}, update() {}, remove() {} };

/** Reports a tool that is skipped because it depends on code that was not pasted. */
export function skippedToolGap(tool: string, cause: StubOrigin | "computed", line: number | null): Gap {
  const what =
    cause === "computed" ? "a number computed from something that is not loaded here" : describeStub(cause);
  const name = stubOriginOf(tool) ? "A tool" : code(tool);
  const message = `${name} is left out: it needs ${what}. Paste its definition, or use \`--inside\`.`;
  return { message, line, tool: stubOriginOf(tool) ? unnamedTool(line) : tool };
}

/** A label for a tool whose name is not known. */
export function unnamedTool(line: number | null): string {
  return `(line ${line ?? "unknown"})`;
}

type ServerClass = new (info: object, options?: object) => object;

/** The parts of each real SDK that decide what a server lists and accepts. Transports and the rest are stubs. */
function sdkExports(watched: (Real: new (...args: never[]) => object) => ServerClass) {
  return {
    1: { ...types, McpServer: watched(McpServer), Server: watched(Server), ResourceTemplate, completable },
    2: {
      McpServer: watched(sdk2.McpServer),
      Server: watched(sdk2.Server),
      ResourceTemplate: sdk2.ResourceTemplate,
      completable: sdk2.completable,
      fromJsonSchema: sdk2.fromJsonSchema,
    },
  };
}

/** What one run of pasted code does: the servers that it creates, the stubs that it uses, and how it fails. */
export class Registry implements StubContext {
  readonly sdks = sdkExports((Real) => this.#watched(Real));
  readonly sdk: SdkVersion;
  readonly servers: McpServerInternals[] = [];
  readonly gaps: Gap[] = [];
  /** The code has tried to register a tool, even if the tool was left out. */
  hasRegistered = false;
  /** The line numbers of pasted code that were in the stack trace of any tool registration. */
  readonly reached = new Set<number>();
  /** The stubs that were used, in order. */
  readonly used: StubOrigin[] = [];
  /** Everything that was passed to a stub. A function among them, such as a route's handler, may register tools. */
  readonly stubArguments: unknown[] = [];
  /** What ended the code early. */
  failure?: CodeError;
  #lastUse?: Error;
  #defaultServer?: object;

  constructor(sdk: SdkVersion) {
    this.sdk = sdk;
  }

  defaultServer(): ToolServer {
    this.#defaultServer ??= new this.sdks[this.sdk].McpServer(SERVER_INFO);
    return this.#defaultServer as ToolServer;
  }

  onUse(origin: StubOrigin, args: unknown[]): void {
    this.used.push(origin);
    this.#lastUse = new Error();
    this.stubArguments.push(...args);
    if (!this.servers.some((server) => args.includes(server)) || !mayRegisterTools(origin)) return;
    const message = `The server is passed to ${describeStub(origin)}, so any tools that it adds are not checked. \`--inside\` sees them.`;
    this.gaps.push({ message, line: pastedLinesOf(this.#lastUse)[0] ?? null });
  }

  fail(error: unknown): void {
    const { reason, line } = toCodeError(error);
    const origin = pastedLinesOf(this.#lastUse)[0] === line && this.used.at(-1);
    const message = origin ? `${sentence(reason)} This line uses ${describeStub(origin)}.` : reason;
    this.failure ??= new CodeError(message, line);
  }

  /** A subclass of a real SDK's server. Its instances are recorded here and never connect. */
  #watched(Real: new (...args: never[]) => object): ServerClass {
    const registry = this;
    class Watched extends (Real as unknown as ServerClass) {
      constructor(info: object, options?: object) {
        super(info, { ...(stubOriginOf(options) ? {} : options), ...SERVER_OPTIONS });
        registry.servers.push(asMcpServer(this));
      }
      async connect(): Promise<void> {}
    }
    const methods = Watched.prototype as unknown as Record<string, Method | undefined>;
    const { registerTool, tool, _createRegisteredTool: create, setRequestHandler } = methods;
    if (registerTool) methods.registerTool = this.#guarded(registerTool, ([config]) => schemasOf(config));
    // In `tool(name, description?, schema, …, handler)`, pick the schema.
    if (tool)
      methods.tool = this.#guarded(tool, (args) => args.slice(args.length > 2 ? 1 : 0, -1).slice(0, 1));
    if (create) {
      // Tools that are tasks are registered only through this method.
      methods._createRegisteredTool = function (name, ...rest) {
        const created = create.call(this, name, ...rest) as object;
        registry.#recordRegistration();
        rememberLine(created);
        return Object.assign(created, { handler: noHandler });
      };
    }
    if (setRequestHandler) {
      methods.setRequestHandler = function (...args) {
        setRequestHandler.apply(this, args);
        const { _requestHandlers: handlers } = this as unknown as McpServerInternals["server"];
        registry.hasRegistered ||= handlers.has("tools/list");
      };
    }
    return Watched;
  }

  #recordRegistration(): number[] {
    const lines = pastedLinesOf(new Error());
    this.hasRegistered = true;
    for (const line of lines) this.reached.add(line);
    return lines;
  }

  /** Wraps a registration method to skip a tool whose name or schema contains a stub: it would be published wrongly. */
  #guarded(register: Method, schemasIn: (args: unknown[]) => unknown[]): Method {
    const registry = this;
    return function (name, ...args) {
      const [line = null] = registry.#recordRegistration();
      const cause = [name, ...schemasIn(args)].map(findStub).find(Boolean);
      if (!cause) return register.call(this, name, ...args.slice(0, -1).map(replaceStub), noHandler);
      registry.gaps.push(skippedToolGap(String(name), cause, line));
      return NO_TOOL;
    };
  }
}

/** Whether a stubbed function may register tools: it is from the author's own files, or its name suggests so. */
function mayRegisterTools({ name, from = "." }: StubOrigin): boolean {
  return /^(?:[.~#]|@\/)/.test(from) || /register|tool/i.test(name);
}

function schemasOf(config: unknown): unknown[] {
  const { inputSchema, outputSchema, ...rest } = config as Record<string, unknown>;
  // A stub that is spread into the config leaves its text as a key.
  return stubOriginOf(config) ? [config] : [inputSchema, outputSchema, ...Object.keys(rest)];
}

/** `tool()` recognizes its description by type, so a stub must become a string or an object. */
function replaceStub(argument: unknown, index: number): unknown {
  if (!stubOriginOf(argument)) return argument;
  return index === 0 ? String(argument) : {};
}
