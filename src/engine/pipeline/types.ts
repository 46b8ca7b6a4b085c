import type { Tool } from "../catalog/types.ts";
import type { ClientId } from "../clients/ids.ts";
import type { Passage } from "../clients/passage.ts";
import type { Certainty, Firing, ModelView } from "../clients/types.ts";
import type { Converter, ConvertOptions, HostedTool } from "../hosts/converters/types.ts";
import type { Digits } from "../json/digits.ts";
import type { JsonObject } from "../json/value.ts";
import type { Issue } from "../schema/issue.ts";
import type { Validator } from "../schema/validator.ts";

export interface PipelineOptions extends ConvertOptions {
  /** The name that clients put before tool names. */
  serverName?: string;
}

export interface ConversionFailure {
  message: string;
  /** Into the source schema; empty when the converter names no place. */
  pointer: string;
}

/** A tool taken through one converter, ready for calls. */
export interface PreparedTool {
  tool: Tool;
  converter: Converter;
  options: PipelineOptions;
  /** Null when the conversion failed. */
  hosted: HostedTool | null;
  failure: ConversionFailure | null;
  /** The source schema, standing for the application's own check at dispatch. */
  validate: Validator;
  /** Remembered for each client. Null when the conversion failed. */
  viewFor(client: ClientId): ModelView | null;
  passageFor(client: ClientId): Promise<Passage | null>;
}

export type Outcome = "delivered" | "altered" | "rejected" | "blocked";

/** One argument that did not arrive as it was meant. */
export interface ArgumentChange {
  path: Issue["path"];
  kind: "stringified" | "coerced" | "stripped" | "defaulted" | "added" | "changed" | "rounded";
}

/** The four steps of a call. Plain JSON. */
export interface CallResult {
  client: ClientId;
  outcome: Outcome;
  certainty: Certainty;
  intended: JsonObject;
  /** Null when the call never left the client. */
  sent: JsonObject | null;
  /** Null when the handler did not run. */
  received: JsonObject | null;
  intendedValid: boolean | null;
  receivedValid: boolean | null;
  /** The verdict in a plain sentence, with code in backticks. */
  message: string;
  /** What the source schema says against `intended` and `received`. */
  intendedIssues: Issue[];
  receivedIssues: Issue[];
  /** The server's refusal, with the text that the client gets back. */
  refusal: { text: string; issues: Issue[] } | null;
  /** From `intended` to `received`. */
  changes: ArgumentChange[];
  firings: Firing[];
  /** The digits of each step, where the call has a number beyond 2^53. The steps themselves hold doubles. */
  digits?: Record<"intended" | "sent" | "received", Digits>;
}
