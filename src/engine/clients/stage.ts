/** How a client is written: as stages, each with a list of rules. */
import type { Tool } from "../catalog/types.ts";
import type { Json, JsonObject } from "../json/value.ts";
import { cite, type Evidence } from "../rules/evidence.ts";
import type { Rule } from "../rules/rule.ts";
import { compareVersions } from "../rules/versions.ts";
import { propertiesOf } from "../schema/walk.ts";
import type { CallDraft, ResultDraft, ViewDraft } from "./drafts.ts";
import type { ClientId } from "./ids.ts";
import type { Certainty, Firing, PublishedList, StagedTool, StageInfo } from "./types.ts";

/**
 * One thing that a stage does. Hooks never modify a schema: they return a changed copy, or nothing to keep it.
 * Consecutive rules with no `tool` hook share one walk of the schema.
 */
export interface ClientRule extends Rule {
  /** Set for what the model does, and not the client. A recording with a mock model cannot show it. */
  byModel?: true;
  /** Returns the name that the stage gives a tool. */
  name?(name: string, serverName: string): string;
  /** Runs once for a tool's output schema. Reported pointers are into that schema. */
  output?(schema: JsonObject, view: ViewDraft): void;
  /** Runs once for the tool, with the schema as the earlier rules left it. Null sends the tool with no parameters. */
  tool?(schema: JsonObject, view: ViewDraft): JsonObject | null | undefined;
  /** Runs for each subschema, before its children. */
  enter?(node: JsonObject, view: ViewDraft): JsonObject | undefined;
  /** Runs for each subschema, after its children. Use it for a rewrite that moves them. */
  leave?(node: JsonObject, view: ViewDraft): JsonObject | undefined;
  /** Set it if `enter` or `leave` must also run for a scalar with only a `type` and a `description`. */
  visitsPlainScalars?: true;
  /** Runs for each `true` or `false` schema, and returns what replaces it. */
  boolean?(view: ViewDraft, schema: boolean): JsonObject | undefined;
  /**
   * Runs for each call, on its way from the model to the server. If it can break a valid call to a basic schema
   * (see `schema/basic.ts`), the rule must also predict that with `view.report`.
   */
  call?(call: CallDraft): void;
  /** Runs for a result that no rule has rejected yet. */
  result?(draft: ResultDraft): void | Promise<void>;
  /** Runs instead of `result` once an earlier rule has rejected the result. Returns what the model gets. */
  afterRejection?(draft: ResultDraft): Json;
  /** Returns true if this stage works around an earlier stage's rejection of the list. */
  recovers?(block: Firing): boolean;
  /** Returns true if the tool is sent again after this rejection by the provider, with `refusal` set. */
  retries?(refusal: Firing): boolean;
  /** Returns true for a tool that this stage hides, so that it counts toward no limit on a request. */
  withholds?(tool: Tool): boolean;
  /** Returns why the tool list is rejected: a bad member such as `nextCursor`, or an entry that is not a tool. */
  list?(list: PublishedList): { tool: string | null; cause: string }[];
  /** Returns why a request with all these tools is rejected. They have their published schemas and this stage's names. */
  catalog?(tools: readonly Tool[]): string | undefined;
}

/** Some members of a rule, to spread into several rules that share them. */
export type RulePart = Partial<ClientRule>;

/** For a rule that describes what a client does, where the author has nothing to change. */
export const HARMLESS = { cause: "client-habit", harm: "none" } as const;

/** A rule as it is written in a list that has defaults. */
export type OwnMembers = RulePart & Pick<Rule, "id" | "title">;

/** Gives rules the members that they share. A rule with no `cause` is `HARMLESS`. */
export function withDefaults(shared: RulePart & Pick<Rule, "harm">, rules: OwnMembers[]): ClientRule[] {
  return rules.map(({ cause, ...rule }) => ({ ...shared, ...(cause ? { cause } : HARMLESS), ...rule }));
}

/** A `tool` or `enter` hook that only reports. */
export type Hook = (schema: JsonObject, view: ViewDraft) => undefined;

/** Makes a `tool` hook that visits each top-level property. Its reports point at that property. */
export function eachArgument(visit: (schema: Json, view: ViewDraft, name: string) => void): Hook {
  return (root, view) => {
    for (const [name, schema] of Object.entries(propertiesOf(root))) {
      view.path.push("properties", name);
      visit(schema, view, name);
      view.path.length = 0;
    }
  };
}

const LEAST_CERTAIN_FIRST: readonly Certainty[] = ["unknown", "inferred", "observed"];

export function leastCertain(certainties: readonly Certainty[]): Certainty {
  return LEAST_CERTAIN_FIRST.find((certainty) => certainties.includes(certainty)) ?? "observed";
}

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
