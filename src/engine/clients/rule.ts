import type { Tool } from "../catalog/types.ts";
import type { Json, JsonObject } from "../json/value.ts";
import type { Rule } from "../rules/rule.ts";
import { propertiesOf } from "../schema/walk.ts";
import type { CallDraft } from "./call-draft.ts";
import type { ResultDraft } from "./result-draft.ts";
import type { Certainty, Firing, PublishedList } from "./types.ts";
import type { ViewDraft } from "./view-draft.ts";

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

export function keywordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(" "));
}

export function hasAny(node: JsonObject, keywords: Iterable<string>): boolean {
  for (const keyword of keywords) if (node[keyword] !== undefined) return true;
  return false;
}

/** The value if it is an array, or else an empty array. */
export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

const LEAST_CERTAIN_FIRST: readonly Certainty[] = ["unknown", "inferred", "observed"];

export function leastCertain(certainties: readonly Certainty[]): Certainty {
  return LEAST_CERTAIN_FIRST.find((certainty) => certainties.includes(certainty)) ?? "observed";
}
