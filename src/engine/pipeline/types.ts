import type { Tool } from "../catalog/types.ts";
import type { ClientId, StageId } from "../clients/ids.ts";
import type { RoutedTool } from "../clients/routed-tool.ts";
import type { Certainty, Firing } from "../clients/types.ts";
import type { ConversionFailure } from "../hosts/converters/failure.ts";
import type { Converter, ConvertOptions, HostedTool } from "../hosts/converters/types.ts";
import type { Digits } from "../json/digits.ts";
import type { Json, JsonObject } from "../json/value.ts";
import type { Issue } from "../schema/issue.ts";
import type { Validator } from "../schema/validator.ts";

export interface PipelineOptions extends ConvertOptions {
  /** The name that clients put before tool names. */
  serverName?: string;
}

/** A tool taken through one converter, ready for calls. */
export interface PreparedTool {
  tool: Tool;
  converter: Converter;
  options: PipelineOptions;
  /** Null when the conversion failed. */
  hosted: HostedTool | null;
  failure: ConversionFailure | null;
  /** Validates against the source schema, in place of the application's own check. */
  validate: Validator;
  /** Cached for each client. Null when the conversion failed. */
  routedToolFor(client: ClientId): Promise<RoutedTool | null>;
}

export type Outcome = "delivered" | "altered" | "rejected" | "blocked";

/** One argument that did not arrive as the model wrote it. */
export interface ArgumentChange {
  path: Issue["path"];
  kind: "stringified" | "coerced" | "stripped" | "defaulted" | "changed" | "rounded";
}

/** What happened to one call: what the model wrote, the client sent and the handler received. Plain JSON. */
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
  /** Why the source schema rejects `intended` and `received`. */
  intendedIssues: Issue[];
  receivedIssues: Issue[];
  /** The server's rejection, with the text that the client gets back. */
  rejection: { text: string; issues: Issue[] } | null;
  /** How `received` differs from `intended`. */
  changes: ArgumentChange[];
  firings: Firing[];
  /** The error with which the server answered this call in a log. It is private. */
  recordedError?: string;
  /** Set if a result was simulated too. */
  result?: ResultVerdict;
  /** The exact text of numbers beyond 2^53 in each member of the same name, which holds them rounded. */
  digits?: Record<"intended" | "sent" | "received", Digits>;
}

/** What happened to a tool's result (a `CallToolResult`) between the handler and the model. Plain JSON. */
export interface ResultVerdict {
  client: ClientId;
  /** `altered`: nothing rejects the result, but the model gets less than the answer. */
  outcome: Exclude<Outcome, "rejected">;
  /** The server or client stage that rejected the result or lost its answer. Null when it was delivered. */
  stage: StageId | "server" | null;
  certainty: Certainty;
  /** The verdict in a plain sentence, with code in backticks. */
  message: string;
  /** What to do about a rejection, a lost answer, or a number that reaches the model rounded. */
  advice: string | null;
  returned: JsonObject;
  /** Why the author's output schema rejects `returned`. Paths start at the result's root. */
  returnedIssues: Issue[];
  /** What the server sent: an error result if it rejected `returned`, or null if it sent no result. */
  sent: JsonObject | null;
  /** What the model is given; null for nothing. */
  given: Json | null;
  /** The client rule that rejected the result. Its `path` points into `structuredContent`. */
  rejectedBy: Firing | null;
  /** The client rule by which the model gets less than the answer. */
  lostBy: Firing | null;
  /** The error that the server sends or the stage throws, in its own words; else empty. */
  thrown: string;
  /** Set if `returned` is from a log, and is the error of the server's SDK. It is private. */
  recordedError?: string;
  /** The exact text of large numbers in each member of the same name, which holds them rounded. */
  digits?: Record<"returned" | "sent" | "given", Digits>;
}
