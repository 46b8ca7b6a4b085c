import type { Catalog, Tool } from "../catalog/types.ts";
import type { CauseId } from "../causes/index.ts";
import type { Path } from "../json/pointer.ts";
import type { Json, JsonObject } from "../json/value.ts";
import type { ClientId, StageId } from "./ids.ts";

/** How well a client's step is known. */
export type Certainty = "observed" | "inferred" | "unknown";

export type Grade =
  "recorded" | "source-read" | "vendor-docs" | "maintainer-reproduced" | "user-reported" | "assumed";

export interface Evidence {
  url: string;
  grade: Grade;
  /** The versions in which it was seen, in words. */
  versions: string;
}

/** What users are shown of a rule. Plain JSON. */
export interface RuleInfo {
  /** Stable, such as `claude-code/typeless-stringified`. */
  id: string;
  /** The one thing to change. A firing may name another. */
  cause: CauseId;
  /** The rule in a few words. */
  title: string;
  summary: string;
  /** What the author should do about it. */
  advice: string;
  evidence: Evidence[];
  certainty: Certainty;
  /**
   * `firm`: well evidenced, so a break is an error. `disputed`: rests on conflicting or single reports, so at most a
   * warning. `outdated`: known only in older versions, so it is told as info and changes no outcome.
   */
  standing: "firm" | "disputed" | "outdated";
}

/** What users are shown of a stage. Plain JSON. */
export interface StageInfo {
  id: StageId;
  /** The subject of its messages. */
  label: string;
  kind: "sdk" | "agent" | "framework" | "provider";
  /** The version that is modelled, in words. */
  version: string;
}

/** A whole `tools/list` result. */
export type PublishedList = Pick<Catalog, "tools" | "extras" | "malformed">;

/** A tool as one stage hands it to the next. */
export interface StagedTool extends Tool {
  /** Sent with no schema; `inputSchema` is then an object with no properties. */
  parameterless?: boolean;
  /** Sent with `strict: true`. */
  strict?: boolean;
}

export type Effect =
  | "schema-rewritten"
  | "tool-renamed"
  | "tool-dropped"
  | "server-dropped"
  | "request-refused"
  | "argument-changed"
  | "call-refused"
  | "result-refused"
  | "forbidden";

/**
 * What a firing costs. `routine`: nothing that the author need act on, such as a name prefix or a dropped `title`.
 * `lossy`: the model is told less, such as a dropped bound. `misleading`: the model is told something false, or
 * nothing of a value's shape. `risky`: a valid call breaks, but only one that ordinary use does not need.
 * `breaking`: a tool, a request or a valid call does not get through as it is.
 */
export type Impact = "routine" | "lossy" | "misleading" | "risky" | "breaking";

/** A rule applied at one place. */
export interface Firing {
  rule: RuleInfo;
  /** Where it is not the rule's. */
  cause?: CauseId;
  stage: StageId;
  effect: Effect;
  impact: Impact;
  /** Into the published schema; empty for the whole tool. */
  pointer: string;
  /** Set when `pointer` is into the output schema. */
  schema?: "output";
  /** The argument concerned, when the rule fired on a call or predicts a change to a top-level argument. */
  path?: Path;
  /** One plain sentence that names the stage, with code in backticks. */
  message: string;
}

/** What one stage makes of a tool. Its pointers are into the tool that it got. */
export interface StageView {
  /** The tool that it got, and the one that it hands on: the same object, if it changed nothing. */
  from: StagedTool;
  to: StagedTool;
  firings: Firing[];
  /** Those of the firings that keep the tool from the model. */
  blocks: Firing[];
  /** From a subschema's pointer in `to` to its pointer in `from`, if it moved. */
  moved: ReadonlyMap<string, string>;
}

/** A tool in the request to a provider. */
export interface SentTool {
  name: string;
  description: string | undefined;
  /** Null when it is sent with no parameters. */
  schema: JsonObject | null;
  strict: boolean;
}

/** A tool as one client hands it to the model. */
export interface ModelView {
  client: ClientId;
  stages: StageInfo[];
  /** What the agent or framework sends, whether or not its provider takes it. Null when it sends nothing. */
  sent: SentTool | null;
  /** Null when the tool never reaches the model. */
  sentName: string | null;
  /** Null when the tool never reaches the model, or does so with no parameters. */
  schema: JsonObject | null;
  /** The firing that keeps the tool, its whole server or the whole request from the model. */
  blockedBy: Firing | null;
  firings: Firing[];
  /** Those on the output schema, which are not among `firings`. */
  outputFirings: Firing[];
  /** The size of `schema` as compact JSON. */
  bytes: number;
  /** The size above which this client starts cutting a schema, if it has one. */
  budget: number | null;
}

/** A call as one client hands it to the server. */
export interface SentCall {
  /** Null when the client rejects the call. */
  sent: JsonObject | null;
  firings: Firing[];
  certainty: Certainty;
}

/** A result as one client hands it to the model. */
export interface GivenResult {
  /** Null when the model is given nothing, or it is not known what. */
  given: Json | null;
  refusedBy: Firing | null;
  /** The error that the rejecting stage throws; empty where none does. */
  thrown: string;
  certainty: Certainty;
}

/** A fault that keeps every tool of a catalog from one client's model. */
export interface Blocker {
  client: ClientId;
  /** The tool at fault, or null when it is the catalog as a whole. */
  tool: string | null;
  /** All the tools that take part, where `tool` does no harm alone. */
  together?: string[];
  firing: Firing;
}
