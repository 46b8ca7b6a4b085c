/** What trying the patches gave for a finding. This is data: `report/advice.ts` makes the sentences. */

import type { ClientId } from "../clients/ids.ts";
import type { Json } from "../json/value.ts";

/** A patch that was applied at one location, after which the tool was checked again for every chosen client. */
export interface VerifiedFix {
  /** The patch, such as `inline-ref`. Two that work only together are joined by `+`. */
  id: string;
  /** A safe fix keeps what the tool accepts, and has no side effect. Only those are applied automatically. */
  safety: "safe" | "unsafe";
  title: string;
  explanation: string;
  /** What it does to the set of values that the schema accepts. */
  effect: "keeps" | "widens" | "narrows";
  /** The worst error or warning that it adds, and every client that gets a new one. */
  sideEffect: { client: ClientId | null; message: string; harmed: ClientId[] } | null;
  /** Set if it adds a problem unless the tool's other fixes come first. `fix --cause` then leaves it. */
  needsOthers?: true;
  /** What is changed: the input schema, the output schema, the tool's other members, or those of the tool list. */
  target: "input" | "output" | "tool" | "list";
  /** The changed subschema of `target`. It may be an ancestor of the finding's location. */
  pointer: string;
  before: Json;
  after: Json;
}

/** Why a finding has no fix. */
export type NoFix =
  /** A patch removes the finding, but its side effect is as bad or worse. */
  | { reason: "conflict"; tried: VerifiedFix }
  /** A patch is meant for this problem, but cannot be made here. `detail` says why, and what to do. */
  | { reason: "obstacle"; detail: string }
  /** Inlining would repeat a definition in a schema that is already too large for this client. */
  | { reason: "too-large"; client: ClientId }
  | { reason: "no-patch" | "converter" | "sdk" | "out-of-time" };

/** A change to a zod call: both the advice and the fix. `…` is kept code. `or` is for another spelling. */
export type ZodEdit = { from: string; to: string; note: string; isSafe?: boolean; or?: ZodEdit };

export type Replacement = { start: number; end: number; text: string };

/** A `ZodEdit` at its offsets in a file, whose content is `text`. */
export type SourceEdit = { file: string; text: string; isSafe?: boolean; replacements: Replacement[] };

/** At most one member is set. Neither is set if nothing was tried, as for a note. */
export interface Advice {
  fix?: VerifiedFix;
  noFix?: NoFix;
}
