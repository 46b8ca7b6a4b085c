import type { Tool } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import { runCall } from "../pipeline/call.ts";
import type { CallResult, PreparedTool } from "../pipeline/types.ts";
import { Atlas } from "../samples/atlas.ts";
import { smallestValue } from "../samples/build.ts";
import { documentedCalls } from "../samples/documented.ts";
import { broadCalls } from "../samples/probes.ts";
import { createValidator, type Leniency, type Validator } from "../schema/validator.ts";
import type { Finding } from "./types.ts";

export const LENIENT: Leniency = { danglingRefs: "any", oneOf: "any" };

/** The work that all rules share while they look into one tool. */
export class Inquiry {
  readonly prepared: PreparedTool;
  /** The tool whose calls are tried. A review tries an old tool's calls on the new one. */
  readonly tool: Tool;
  readonly atlas: Atlas;
  readonly documented: JsonObject[];
  readonly #validate: Validator;
  readonly #validateLeniently: Validator;
  readonly #results = new Map<string, Promise<CallResult>>();
  #probes: JsonObject[] | undefined;

  constructor(prepared: PreparedTool, tool = prepared.tool) {
    this.prepared = prepared;
    this.tool = tool;
    this.atlas = new Atlas(tool.inputSchema);
    this.documented = documentedCalls(tool, this.atlas.map);
    this.#validate = (value) => this.atlas.map.validateAt(value, "");
    this.#validateLeniently = createValidator(tool.inputSchema, LENIENT);
  }

  /** The author's own calls come first, since they make the most convincing witnesses. */
  get probes(): JsonObject[] {
    this.#probes ??= [...this.documented, ...broadCalls(this.atlas.map)];
    return this.#probes;
  }

  get smallestCall(): JsonObject {
    const call = smallestValue(this.atlas.map.root, "");
    return isObject(call) ? call : {};
  }

  /** Valid, or kept from being so only by a fault of the source. */
  isMeant(call: JsonObject): boolean {
    return this.#validate(call).valid === true || this.#validateLeniently(call).valid !== false;
  }

  run(call: JsonObject, client: ClientId = "spec"): Promise<CallResult> {
    const key = client + JSON.stringify(call);
    const result = this.#results.get(key) ?? runCall(this.prepared, client, call);
    this.#results.set(key, result);
    return result;
  }
}

export function witnessed({ intended, outcome }: CallResult): Pick<Finding, "witness" | "outcome"> {
  return { witness: intended, outcome };
}
