import type { Catalog, Tool } from "../catalog/types.ts";
import type { CauseId } from "../causes/index.ts";
import type { Harm } from "../causes/types.ts";
import type { Path } from "../json/pointer.ts";
import type { Json, JsonObject } from "../json/value.ts";
import type { Certainty, Evidence } from "../rules/evidence.ts";
import type { Rule, Severity } from "../rules/rule.ts";
import type { Issue } from "../schema/issue.ts";
import type { ClientId, StageId } from "./ids.ts";

export type { Certainty };

/** A client's rule as plain JSON, without its hooks and examples. */
export interface RuleInfo extends Omit<Rule, "errors" | "libraryErrors" | "examples"> {
  severity: Severity;
  summary: string;
  evidence: Evidence[];
  certainty: Certainty;
}

/** The name, kind and version of a stage (one program between a server and a model), as plain JSON. */
export interface StageInfo {
  id: StageId;
  /** The stage's name for users, such as "Codex". Each of its messages starts with it. */
  label: string;
  kind: "sdk" | "agent" | "framework" | "provider";
  /** The version that is modelled, in words. */
  version: string;
  /** The exact version that runs, for a product with listed releases. */
  release?: string;
}

/** A whole `tools/list` result. */
export type PublishedList = Pick<Catalog, "tools" | "extras" | "malformed">;

/** A tool as one stage hands it to the next. */
export interface StagedTool extends Tool {
  /** Sent with no schema; `inputSchema` is then an object with no properties. */
  parameterless?: boolean;
  /** Sent with `strict: true`. */
  strict?: boolean;
  /** Why the provider rejected the first request, when the client sends the tool again. */
  refusal?: Firing;
}

/** A firing is a record that one client rule applied at one location in a schema, a call or a result. */
export interface Firing {
  rule: RuleInfo;
  /** The cause of this firing, if it differs from the rule's cause. */
  cause?: CauseId;
  stage: StageId;
  /** `none` for what the author need not act on, such as a name prefix or a dropped `title`. */
  harm: Harm;
  /** Overrides the severity, if this case is milder than its harm suggests. */
  severity?: Severity;
  /** The keywords that were rejected, where the rule is about several. */
  keywords?: string[];
  /** A JSON Pointer into the schema that the server published. Empty for the whole tool. */
  pointer: string;
  /** Set when `pointer` is into the output schema. */
  schema?: "output";
  /** The argument concerned, when the rule fired on a call or predicts a change to a top-level argument. */
  path?: Path;
  /** Each value in `structuredContent` for which a result is rejected, with a sentence on that one alone. */
  mismatches?: Issue[];
  /** Set when that argument is, or may be, sent as JSON text. */
  isText?: true;
  /** A value for the subschema at `pointer` that shows a predicted problem. */
  example?: Json;
  /** In place of `example`: a value that the schema rejects, but that a model is likely to write. */
  mistake?: Json;
  /** What the stage does, as the words that follow its name. */
  clause: string;
  /** The stage's name and `clause` as one plain sentence, with code in backticks. */
  message: string;
}

/** The result of one stage for one tool. Its pointers are into the tool that the stage got. */
export interface StageView {
  /** The stage's input and output. They are the same object if it changed nothing. */
  from: StagedTool;
  to: StagedTool;
  serverName: string;
  firings: Firing[];
  /** The entries of `firings` that stop the tool from reaching the model. */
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
  /** The description as the model gets it. Null when there is none, or the tool never reaches the model. */
  description: string | null;
  /** Null when the tool never reaches the model, or does so with no parameters. */
  schema: JsonObject | null;
  /** The problem that stops the tool from reaching the model. It may block the whole server or request. */
  blockedBy: Firing | null;
  firings: Firing[];
  /** What the rules reported about the output schema. `firings` has only the rest. */
  outputFirings: Firing[];
  /** The size above which this client starts cutting a schema, if it has one. */
  budget: number | null;
}

/** A problem that keeps every tool of a catalog from one client's model. */
export interface Blocker {
  client: ClientId;
  /** The tool that has the problem, or null when it is the catalog as a whole. */
  tool: string | null;
  /** All the tools involved, where `tool` does no harm alone. */
  together?: string[];
  firing: Firing;
}
