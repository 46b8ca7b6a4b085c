import type { ZodType } from "zod";
import type { Tool } from "../../catalog/types.ts";
import type { JsonObject } from "../../json/value.ts";
import type { Issue } from "../../schema/issue.ts";
import type { Leniency } from "../../schema/validator.ts";
import type { ToZodWarning } from "../../to-zod/options.ts";
import type { ToolInside } from "../observed/types.ts";
import type { ConversionFailure } from "./failure.ts";

export type SdkVersion = 1 | 2;

export interface ConvertOptions extends Leniency {
  sdk?: SdkVersion;
  /**
   * For an observed server: a tool that fails `tools/list` blocks every other tool, as it does for a real client.
   * A check leaves this off, to find the other tools' own problems.
   */
  failsWholeList?: boolean;
}

/** What `registerTool` takes: a raw shape or a whole schema. */
export type ZodInput = Record<string, ZodType> | ZodType;

export type ServerVerdict =
  | { accepted: true; received: JsonObject }
  /** `text` is what the client gets back, word for word. */
  | { accepted: false; text: string; issues: Issue[] };

/** A server's response, given its handler's result. */
export interface ServerAnswer {
  /** Null when it answers with a protocol error. */
  sent: JsonObject | null;
  /** The text of the error that it sends instead of the result. */
  rejection: string | null;
}

/** One tool, registered with a server. */
export interface HostedTool {
  /** The tool as `tools/list` gives it. */
  published: Tool;
  notes: ToZodWarning[];
  /** The tool's zod schemas, when a real server was observed instead of a conversion. */
  inside?: ToolInside;
  call(args: JsonObject): Promise<ServerVerdict>;
  /** Absent for a server that is not known to check results. */
  answer?(result: JsonObject): Promise<ServerAnswer>;
  /** Why the tool is published without its output schema, where converting that failed. */
  outputFailure?: ConversionFailure;
}

/** Turns a source schema into a running tool. Users' own converters have this interface too. */
export interface Converter {
  id: string;
  /** Rejects when the tool cannot be converted or listed. An error's `pointer`, if it has one, gives the location. */
  host(tool: Tool, options: ConvertOptions): Promise<HostedTool>;
  /** zod source, ready to paste, that does what this converter does to the tool. */
  code?(tool: Tool, options: ConvertOptions, side?: "input" | "output"): Promise<string>;
}
