import type { CauseId } from "../causes/index.ts";
import type { Path } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import type { ClientId } from "./ids.ts";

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

export type Effect =
  | "schema-rewritten"
  | "tool-renamed"
  | "tool-dropped"
  | "server-dropped"
  | "request-refused"
  | "argument-changed"
  | "call-refused";

/**
 * What a firing costs. `routine`: nothing that the author need act on, such as a name prefix or a dropped `title`.
 * `lossy`: the model is told less, such as a dropped bound. `misleading`: the model is told something false, or
 * nothing of a value's shape. `breaking`: a tool, a request or a valid call does not get through as it is.
 */
export type Impact = "routine" | "lossy" | "misleading" | "breaking";

/** A rule applied at one place. */
export interface Firing {
  rule: RuleInfo;
  /** Where it is not the rule's. */
  cause?: CauseId;
  effect: Effect;
  impact: Impact;
  /** Into the published schema; empty for the whole tool. */
  pointer: string;
  /** The argument concerned, when the rule fired on a call or foresees a change to a top-level argument. */
  path?: Path;
  /** One plain sentence that names the client, with code in backticks. */
  message: string;
}

/** A tool as one client hands it to the model. */
export interface ModelView {
  client: ClientId;
  /** Null when the tool never reaches the model. */
  sentName: string | null;
  /** Null when the tool never reaches the model, or does so with no parameters. */
  schema: JsonObject | null;
  /** The firing that keeps the tool, its whole server or the whole request from the model. */
  blockedBy: Firing | null;
  firings: Firing[];
  /** The size of `schema` as compact JSON. */
  bytes: number;
  /** The size above which this client starts cutting a schema, if it has one. */
  budget: number | null;
}

/** A call as one client hands it to the server. */
export interface SentCall {
  /** Null when the client refuses the call. */
  sent: JsonObject | null;
  firings: Firing[];
  certainty: Certainty;
}

/** A fault that keeps every tool of a catalog from one client's model. */
export interface Blocker {
  client: ClientId;
  /** The tool at fault, or null when it is the catalog as a whole. */
  tool: string | null;
  firing: Firing;
}
