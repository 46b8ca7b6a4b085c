import type { CallDraft } from "./call-draft.ts";
import type { ClientId } from "./ids.ts";
import type { ClientRule } from "./rule.ts";
import type { Certainty, StagedTool, StageInfo } from "./types.ts";

/** One program between a server and a model, as the list of its rules in the order in which it applies them. */
export interface Stage extends Omit<StageInfo, "id"> {
  /** What is modelled, for the docs. */
  about: string;
  rules: readonly ClientRule[];
  /** In place of `rules`, for a tool that an earlier stage sends as strict. */
  strictRules?: readonly ClientRule[];
  /** After `rules`, on the route that has no other stage: an agent or a framework would have settled these. */
  aloneRules?: readonly ClientRule[];
  /** How well it is known that a call which no rule touches goes through as it is. */
  certainty: Certainty | ((call: CallDraft) => Certainty);
  /** The same for a result. Unknown, if absent; a provider is not asked. */
  resultCertainty?: Certainty;
  /** Set when it reads calls with JavaScript's `JSON.parse`, which rounds big numbers. */
  javascript?: true;
  /** What comes of two tools to which it gives one name. By default a call can reach only one of them. */
  collision?: "request-refused" | "told-apart";
  /** The keywords that its walk enters; all, if absent. */
  enters?: ReadonlySet<string>;
  /** The size in bytes above which it cuts a schema. */
  budget?: number;
}

export type LoadedStage = Stage & StageInfo;

/** A route with its rules at hand. */
export interface Route {
  id: ClientId;
  stages: readonly LoadedStage[];
}

export function rulesFor(stage: Stage, tool: StagedTool): readonly ClientRule[] {
  return (tool.strict && stage.strictRules) || stage.rules;
}

export function allRules({ rules, aloneRules = [], strictRules = [] }: Stage): ClientRule[] {
  return [...new Set([...rules, ...aloneRules, ...strictRules])];
}
