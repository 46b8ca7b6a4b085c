import type { Tool } from "../catalog/types.ts";
import type { Json, JsonObject } from "../json/value.ts";
import type { Evidence } from "../rules/evidence.ts";
import type { Rule } from "../rules/rule.ts";
import type { CallDraft } from "./call-draft.ts";
import type { ResultDraft } from "./result-draft.ts";
import type { Certainty, Firing, PublishedList } from "./types.ts";
import type { ViewDraft } from "./view-draft.ts";

/**
 * One thing that a stage does. Hooks never change a schema in place: they return a copy, or nothing to leave it.
 * Neighbours in a stage that have no `tool` hook share one walk of the schema.
 */
export interface ClientRule extends Rule {
  evidence: Evidence[];
  /** The name that the stage gives a tool. */
  name?(name: string, serverName: string): string;
  /** Once for a tool that has an output schema. Pointers are into that. */
  output?(schema: JsonObject, view: ViewDraft): void;
  /** Once for the tool, with the schema as the earlier rules left it. */
  tool?(schema: JsonObject, view: ViewDraft): JsonObject | null | undefined;
  /** For each subschema, before its children. */
  enter?(node: JsonObject, view: ViewDraft): JsonObject | undefined;
  /** For each subschema, after its children: the place for a rewrite that moves them. */
  leave?(node: JsonObject, view: ViewDraft): JsonObject | undefined;
  /** What stands in for `true` or `false`. */
  boolean?(view: ViewDraft): JsonObject | undefined;
  call?(call: CallDraft): void;
  /** For a result that nothing has rejected yet. */
  result?(draft: ResultDraft): void | Promise<void>;
  /** In place of `result`, once an earlier rule has rejected it. */
  refusal?(draft: ResultDraft): void;
  /** True for an earlier stage's rejection of the list that this stage gets around. */
  recovers?(block: Firing): boolean;
  /** Why the list is rejected over what it holds besides its tools: its own members, and entries that are no tools. */
  list?(list: PublishedList): { tool: string | null; cause: string }[];
  /** Why a request with all of these tools is rejected, as a clause. They are as published, under this stage's names. */
  catalog?(tools: readonly Tool[]): string | undefined;
}

export function keywordSet(words: string): ReadonlySet<string> {
  return new Set(words.split(" "));
}

export function hasAny(node: JsonObject, keywords: Iterable<string>): boolean {
  for (const keyword of keywords) if (node[keyword] !== undefined) return true;
  return false;
}

/** The members of a keyword that should hold a list. */
export function listOf(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

const BY_DOUBT: readonly Certainty[] = ["unknown", "inferred", "observed"];

export function leastCertain(certainties: readonly Certainty[]): Certainty {
  return BY_DOUBT.find((certainty) => certainties.includes(certainty)) ?? "observed";
}
