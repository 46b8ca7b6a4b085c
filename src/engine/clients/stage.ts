import { cite, type Evidence } from "../rules/evidence.ts";
import { compareVersions } from "../rules/versions.ts";
import type { CallDraft } from "./call-draft.ts";
import type { ClientId } from "./ids.ts";
import type { ClientRule } from "./rule.ts";
import type { Certainty, Firing, StagedTool, StageInfo } from "./types.ts";

/** One program between a server and a model. It applies its rules in the order of the list. */
export interface Stage extends Omit<StageInfo, "id"> {
  /** What is modelled, for the docs. */
  about: string;
  /** The evidence for each of its rules that has none of its own. */
  evidence?: Evidence[];
  rules: readonly ClientRule[];
  /** In place of `rules`, for a tool that an earlier stage sends as strict. */
  strictRules?: readonly ClientRule[];
  /** Set if it may send a tool as strict. */
  sendsStrict?: true;
  /** In place of `rules`, when this stage is the client's only one. */
  aloneRules?: readonly ClientRule[];
  /** How well it is known that a call goes through unchanged when no rule applies to it. */
  certainty: Certainty | ((call: CallDraft) => Certainty);
  /** How well it is known what the stage does with a result. Unknown by default, and ignored for a provider. */
  resultCertainty?: Certainty;
  /** Set when it reads calls with JavaScript's `JSON.parse`, which rounds big numbers. */
  javascript?: true;
  /** Loads the code that its hooks need only for a tool with `isStateless`. */
  loadStateless?(): Promise<unknown>;
  /** What happens when it gives two tools one name. By default a call can reach only one of them. */
  collision?: "request-refused" | "made-unique" | "first-kept";
  /** The name of the second, third or later tool that would get `name`. Undefined where it is not numbered. */
  numbered?(name: string, ordinal: number): string | undefined;
  /** The keywords whose subschemas this stage visits. By default it visits all of them. */
  enters?: ReadonlySet<string>;
  /** The size in bytes above which it cuts a schema. */
  budget?: number;
}

/** The members of a stage whose rules, calls and results were all recorded in one version. */
export function recordedIn(url: string, version: string): Omit<Stage, "label" | "kind" | "about" | "rules"> {
  const evidence = [cite("recorded", url, version)];
  return { version, evidence, certainty: "observed", resultCertainty: "observed" };
}

export type LoadedStage = Stage & StageInfo;

/** A client with its stages loaded. */
export interface Route {
  id: ClientId;
  stages: readonly LoadedStage[];
  /** True for a block to ignore, so that the example of another problem can be shown. */
  setsAside?(block: Firing): boolean;
}

/** For a hook whose details depend on the version: true if the running one is `version` or later. */
export function isSince({ release }: StageInfo, version: string): boolean {
  return !release || compareVersions(release, version) >= 0;
}

export function rulesFor(stage: Stage, tool: StagedTool): readonly ClientRule[] {
  return (tool.strict && stage.strictRules) || stage.rules;
}

export function allRules({ rules, aloneRules = [], strictRules = [] }: Stage): ClientRule[] {
  return [...new Set([...rules, ...aloneRules, ...strictRules])];
}

/** The rules of a stage that can run for the client with these stages. */
export function rulesIn(stages: readonly Stage[], { rules, strictRules = [] }: Stage): readonly ClientRule[] {
  return stages.some(({ sendsStrict }) => sendsStrict) ? [...new Set([...rules, ...strictRules])] : rules;
}
