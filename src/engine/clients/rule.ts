import type { Tool } from "../catalog/types.ts";
import type { Json, JsonObject } from "../json/value.ts";
import type { CallDraft } from "./call-draft.ts";
import type { Certainty, RuleInfo } from "./types.ts";
import type { ViewDraft } from "./view-draft.ts";

/**
 * One thing that a client does. Hooks never change a schema in place: they return a copy, or nothing to leave it.
 * Neighbours in a profile that have no `tool` hook share one walk of the schema.
 */
export interface Rule extends RuleInfo {
  /** Once for the tool, with the schema as the earlier rules left it. */
  tool?(schema: JsonObject, view: ViewDraft): JsonObject | null | undefined;
  /** For each subschema, before its children. */
  enter?(node: JsonObject, view: ViewDraft): JsonObject | undefined;
  /** For each subschema, after its children: the place for a rewrite that moves them. */
  leave?(node: JsonObject, view: ViewDraft): JsonObject | undefined;
  /** What stands in for `true` or `false`. */
  boolean?(view: ViewDraft): JsonObject | undefined;
  call?(call: CallDraft): void;
  /** Why a request that holds all of these tools is refused, as a clause that follows the client's name. */
  catalog?(tools: readonly Tool[]): string | undefined;
}

export interface Profile {
  /** What is modelled, for the docs. */
  about: string;
  rules: readonly Rule[];
  /** How well it is known that a call which no rule touches goes through as it is. */
  certainty: Certainty | ((call: CallDraft) => Certainty);
  /** The keywords that the client's walk enters; all, if absent. */
  enters?: ReadonlySet<string>;
  /** The size in bytes above which the client cuts a schema. */
  budget?: number;
}

const infos = new WeakMap<Rule, RuleInfo>();

/** A rule without its hooks, so that it can cross to a worker. */
export function infoOf(rule: Rule): RuleInfo {
  const { id, cause, title, summary, advice, evidence, certainty, standing } = rule;
  const info = infos.get(rule) ?? { id, cause, title, summary, advice, evidence, certainty, standing };
  infos.set(rule, info);
  return info;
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
