import type { CauseId } from "../causes/index.ts";
import type { ClientId } from "../clients/ids.ts";
import type { RuleInfo, StageInfo } from "../clients/types.ts";
import type { LocatedFinding } from "../findings/types.ts";
import type { Path } from "../json/pointer.ts";

/**
 * The properties on the path to a location. Clients rewrite the keywords between them, so only these are compared.
 * A number is a property's position among its siblings, which is all that Gemini's parser gives.
 */
export type PropertyPath = (string | number)[];

/** A known error pattern that a message matches. */
export interface Match {
  cause: CauseId;
  /** The rule that produces this error. Absent for a general pattern of a cause. */
  by?: { rule: RuleInfo; stage: StageInfo; client: ClientId | null; rejectsResult: boolean };
  /** The program that sends this error, or null when the wording does not show it. */
  sender: string | null;
  /** Only for an error that no rule models: what the subschema has, what to do, and the sender's old versions. */
  problem?: string;
  advice?: string;
  seenIn?: string;
  /** Set if a string was rejected. The subschema with the problem must not declare that type. */
  rejectsString?: boolean;
  /** A keyword that the subschema with the problem must not have. */
  lacks?: string;
  /** A keyword that the message names. The subschema with the problem must have it. */
  keyword?: string;
  /** A type that the message names. The subschema with the problem must have it. */
  type?: string;
  /** Text that the message quotes. The JSON of the subschema with the problem must contain it. */
  value?: string;
}

/** A value in a result that a validator rejects, and the validator's text about it, without white space. */
export interface FailedValue {
  path: Path;
  clause: string;
}

/** What narrows the findings for a message with an unknown wording. */
export interface Hints {
  /** The default clients, and those that the message names. */
  clients: ClientId[];
  /** `name`: a tool was not found under a rewritten name. `schema`: anything else. */
  topic: "name" | "schema";
}

/** What an error message says, before any schema is looked at. Plain JSON. */
export interface ParsedError {
  matches: Match[];
  /** The catalog's tools that the message names. Empty if it names none of them. */
  tools: string[];
  /** A tool that the message names, if none of the named tools is in the catalog. */
  unknownTool?: string;
  /** The tool's index in the request, which may count other servers' tools. */
  requestIndex?: number;
  paths: PropertyPath[];
  /** What an SDK's list error names: keywords of a schema's root, such as `type`, or else members of a tool. */
  rootKeywords: string[];
  failedValues: FailedValue[];
  /** The length limit and the actual length, if the message is about a tool name that is too long. */
  name?: { limit: number; length?: number };
  /** Whether the message says which characters a tool name may have. */
  mentionsCharacters: boolean;
  /** Whether it reads like the response of a provider's API. */
  isFromApi: boolean;
  /** Set if no pattern matches, but the message names a tool or path, and may be about a schema. */
  hints?: Hints;
}

/** A finding that may cause an error. */
export interface Candidate {
  finding: LocatedFinding;
  /** How well a path in the message fits the finding's location: one of `PATH_SCORE`. */
  pathScore: number;
  /** The index in `ParsedError.paths` of the path that fits best. */
  pathIndex?: number;
  /** How well the message's text fits the finding: one of `RULE_SCORE`. */
  ruleScore: number;
  /** The line on which a log shows this problem. */
  recordedLine?: number;
}

export type Responsible = "server" | "client" | "provider";

/** A likely cause of a pasted error: the finding, who should fix it, and how. */
export interface Diagnosis<F = LocatedFinding> {
  finding: F;
  /** The program that sent the error, or null when the message does not say. */
  refusedBy: string | null;
  responsible: Responsible;
  /** Who should change, and why, in a sentence. */
  responsibility: string;
  /** A sentence on what else fails because of this tool: the whole server or request. Empty if nothing does. */
  reach: string;
  advice: string;
}

/** The result of `wiretype explain`: what a pasted error means, and where in the catalog its cause is. */
export interface Explanation<F = LocatedFinding> {
  /** The answer in one sentence, also when no cause was found. */
  verdict: string;
  /** What the message means for any catalog, and what to look for. Null when the wording is unknown. */
  meaning: { cause: CauseId; refusedBy: string | null; summary: string; advice: string } | null;
  /** The likely causes of the error, most likely first. */
  culprits: Diagnosis<F>[];
  /** The tools in which the search did not finish. The cause may be in any of them. */
  unsearched: readonly string[];
}
