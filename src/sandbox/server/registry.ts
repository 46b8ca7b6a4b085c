import type { SdkVersion } from "../../engine/hosts/converters/types.ts";
import { isMcpServer, type McpServerInternals } from "../../engine/hosts/observed/sdk-internals.ts";
import { SERVER_OPTIONS } from "../../engine/hosts/servers/sdk.ts";
import { code } from "../../engine/text.ts";
import { pastedLinesOf } from "../code-error.ts";
import type { Gap } from "../protocol.ts";
import { rememberLine } from "./lines.ts";
import { describeMissing, type Missing, missingIn } from "./stand-in.ts";
import { standInWithin } from "./taint.ts";

export type ServerClass = new (info: object, options?: object) => object;
type Method = (this: McpServerInternals, ...args: unknown[]) => unknown;

export interface MadeServer {
  server: McpServerInternals;
  sdk: SdkVersion;
}

/** Takes the place of every tool's handler, so that none can run. */
function noHandler(): never {
  throw new Error("No handler runs here.");
}

/** What a tool that is left out gives in place of its handle. */
const NO_TOOL = { enable() {}, disable() {}, update() {}, remove() {} };

export function leftOut(tool: string, cause: Missing | "computed", line: number | null): Gap {
  const what =
    cause === "computed" ? "a number made of something that is not loaded here" : describeMissing(cause);
  const name = missingIn(tool) ? "A tool" : code(tool);
  const message = `${name} is left out: it needs ${what}. Paste its definition, or use \`--inside\`.`;
  return { message, line, tool: missingIn(tool) ? unnamedTool(line) : tool };
}

/** Stands for the name of a tool whose name is not known. */
export function unnamedTool(line: number | null): string {
  return `(line ${line ?? "unknown"})`;
}

/** The servers that one run of pasted code makes. */
export class Registry {
  readonly servers: MadeServer[] = [];
  readonly gaps: Gap[] = [];
  /** The code has come to its tools, whether or not they could be taken. */
  hasRegistered = false;
  /** The lines that were running whenever it did. */
  readonly reached = new Set<number>();

  /** A server class of a real SDK, whose servers are noted here and connect to nothing. */
  watched(Real: new (...args: never[]) => object, sdk: SdkVersion): ServerClass {
    const registry = this;
    class Watched extends (Real as unknown as ServerClass) {
      constructor(info: object, options?: object) {
        super(info, { ...(missingIn(options) ? {} : options), ...SERVER_OPTIONS });
        const server = isMcpServer(this) ? this : { _registeredTools: {}, server: this };
        registry.servers.push({ server: server as McpServerInternals, sdk });
      }
      async connect(): Promise<void> {}
    }
    const methods = Watched.prototype as unknown as Record<string, Method | undefined>;
    const { registerTool, tool, _createRegisteredTool: create, setRequestHandler } = methods;
    if (registerTool) methods.registerTool = this.#guarded(registerTool, ([config]) => schemasOf(config));
    // With more arguments after it, the first is the description.
    if (tool)
      methods.tool = this.#guarded(tool, (args) => args.slice(args.length > 2 ? 1 : 0, -1).slice(0, 1));
    if (create) {
      // Tools that are tasks come only this way.
      methods._createRegisteredTool = function (name, ...rest) {
        const made = create.call(this, name, ...rest) as object;
        registry.#noteRegistration();
        rememberLine(made);
        return Object.assign(made, { handler: noHandler });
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

  #noteRegistration(): number[] {
    const lines = pastedLinesOf(new Error());
    this.hasRegistered = true;
    for (const line of lines) this.reached.add(line);
    return lines;
  }

  /** A tool whose schema is made of a stand-in would be published wrongly, and is left out. */
  #guarded(register: Method, schemasIn: (args: unknown[]) => unknown[]): Method {
    const registry = this;
    return function (name, ...args) {
      const [line = null] = registry.#noteRegistration();
      const cause = [name, ...schemasIn(args)].map(standInWithin).find(Boolean);
      if (!cause) return register.call(this, name, ...args.slice(0, -1).map(asText), noHandler);
      registry.gaps.push(leftOut(String(name), cause, line));
      return NO_TOOL;
    };
  }
}

function schemasOf(config: unknown): unknown[] {
  const { inputSchema, outputSchema, ...rest } = config as Record<string, unknown>;
  // A key is a stand-in's text where one was spread.
  return missingIn(config) ? [config] : [inputSchema, outputSchema, ...Object.keys(rest)];
}

/** `tool()` tells its description from its other arguments by type. */
function asText(argument: unknown, index: number): unknown {
  if (!missingIn(argument)) return argument;
  return index === 0 ? String(argument) : {};
}
