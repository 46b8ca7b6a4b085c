import { getOrCreate } from "../cache/memoize.ts";
import type { Tool } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import { valueAt } from "../json/pointer.ts";
import { isObject, type JsonObject } from "../json/value.ts";
import { runCall } from "../pipeline/call.ts";
import type { CallResult, PreparedTool } from "../pipeline/types.ts";
import type { Rule } from "../rules/rule.ts";
import { documentedCalls } from "../samples/documented.ts";
import { PositionIndex } from "../samples/position-index.ts";
import { broadCalls } from "../samples/probes.ts";
import { definitionAt } from "../schema/definitions.ts";
import { createValidator, LENIENT } from "../schema/validator.ts";
import { isSchema } from "../schema/walk.ts";
import { sentence } from "../text.ts";
import { createFinding } from "./create.ts";
import type { Finding } from "./types.ts";

export type FindingDetails = Pick<Finding, "message"> & Partial<Finding>;

/** One tool, with the data that all rules share: an index of its arguments, sample calls and their cached results. */
export class ToolUnderTest {
  readonly prepared: PreparedTool;
  /** The tool whose calls are tried. A review tries an old tool's calls on the new one. */
  readonly tool: Tool;
  readonly positions: PositionIndex;
  readonly documented: JsonObject[];
  /** False where only the schemas are read, and no value is built or validated. */
  triesValues = true;
  readonly #results = new Map<string, Promise<CallResult>>();
  #probes: JsonObject[] | undefined;
  #published: PositionIndex | undefined;

  constructor(prepared: PreparedTool, tool = prepared.tool) {
    this.prepared = prepared;
    this.tool = tool;
    this.positions = new PositionIndex(tool.inputSchema);
    this.documented = documentedCalls(tool, this.positions.root.merged);
  }

  /** The calls to try. The author's own come first, since they make the most convincing examples. */
  get probes(): JsonObject[] {
    this.#probes ??= [...this.documented, ...broadCalls(this.positions.root)];
    return this.#probes;
  }

  get smallestCall(): JsonObject {
    const call = this.triesValues && this.positions.root.smallest();
    return isObject(call) ? call : {};
  }

  /** Valid, or invalid only because of a problem in the source schema. */
  isMeantToPass(call: JsonObject): boolean {
    const isValid = createValidator(this.tool.inputSchema)(call).valid === true;
    return isValid || this.positions.root.accepts(call, LENIENT);
  }

  /** Maps a pointer into the published schema to the source's subschema for the same location in a call. */
  toSource(pointer: string): string {
    const [source, published] = [this.tool.inputSchema, this.prepared.hosted?.published.inputSchema];
    if (!published || published === source) return pointer;
    // A converter numbers its definitions anew, so the same pointer there may be another subschema.
    if (!definitionAt(pointer) && isSchema(valueAt(source, pointer))) return pointer;
    this.#published ??= new PositionIndex(published);
    return this.positions.along(this.#published.near(pointer).path).pointer;
  }

  run(call: JsonObject, client: ClientId = "spec"): Promise<CallResult> {
    return getOrCreate(this.#results, client + JSON.stringify(call), () =>
      runCall(this.prepared, client, call),
    );
  }

  /** A finding of this tool. `message` may be a clause, and `example` is the run of a call that shows it. */
  finding(rule: Rule, { message, ...details }: FindingDetails, example?: CallResult): Finding {
    const tool = this.tool.name;
    return createFinding(rule, {
      tool,
      message: sentence(message),
      ...details,
      ...(example && witnessed(example)),
    });
  }
}

/** The `witness` and `outcome` members of a finding whose example call is this call. */
export function witnessed({ intended, outcome }: CallResult): Pick<Finding, "witness" | "outcome"> {
  return { witness: intended, outcome };
}
