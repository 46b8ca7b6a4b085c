import type { CauseId } from "../causes/index.ts";
import type { RuleInfo, StageInfo } from "../clients/types.ts";
import type { LocatedFinding } from "../findings/types.ts";
import type { Path } from "../json/pointer.ts";

/**
 * The properties on the way to a place. Clients rewrite all that lies between them, so nothing else is compared.
 * A number is a property's position among its siblings, which is all that Gemini's parser gives.
 */
export type PropertyPath = (string | number)[];

/** One thing that an error message objects to. */
export interface Objection {
  cause: CauseId;
  /** Absent when the wording is a general one, which no rule carries. */
  by?: { rule: RuleInfo; stage: StageInfo; rejectsResult: boolean };
  /** A keyword that the subschema has. */
  keyword?: string;
  /** A type that the subschema has. */
  type?: string;
  /** Text that the subschema holds. */
  value?: string;
}

/** A value in a result that a validator names, and what it says of it, with no white space. */
export interface FailedValue {
  path: Path;
  clause: string;
}

/** What an error message says, before any schema is looked at. Plain JSON. */
export interface Complaint {
  objections: Objection[];
  /** The catalog's tools that it names. Empty when it names none of them. */
  tools: string[];
  /** A tool that it names, when the catalog has none of them. */
  foreignTool?: string;
  /** The tool's place in the request, which may count other servers' tools. */
  requestIndex?: number;
  places: PropertyPath[];
  failedValues: FailedValue[];
  /** For a name that is too long. */
  name?: { limit: number; length?: number };
  /** Whether it says which characters a name may have. */
  spellsName: boolean;
}

/** A finding that may be behind a message. */
export interface Suspect {
  finding: LocatedFinding;
  /** How well a path of the message fits its place: one of `FIT`. */
  fit: number;
  /** Which of the message's paths that is, from 0. */
  mention?: number;
  /** How well the wording fits it: one of `MATCH`. */
  match: number;
}

export type Responsible = "server" | "client" | "provider";

/** A suspect in the words that a user needs. */
export interface Culprit<F = LocatedFinding> {
  finding: F;
  /** The program that rejected, or null when the message does not tell. */
  refusedBy: string | null;
  responsible: Responsible;
  /** Who should change, and why, in a sentence. */
  responsibility: string;
  /** Whether this one tool takes the others down, in a sentence. Empty where it does not. */
  reach: string;
  advice: string;
}

export interface Explanation<F = LocatedFinding> {
  /** The answer in a sentence, also when there is no culprit. */
  verdict: string;
  /** What the message means whatever the catalog, and what to look for. Null when it is not about a schema. */
  meaning: { cause: CauseId; refusedBy: string | null; summary: string; advice: string } | null;
  /** Likeliest first. */
  culprits: Culprit<F>[];
  /** The tools in which the search did not finish. Any of them may hold a culprit. */
  unsearched: readonly string[];
}
