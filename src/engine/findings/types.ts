import type { Position } from "../catalog/types.ts";
import type { CauseId } from "../causes/index.ts";
import type { Generator, Harm } from "../causes/types.ts";
import type { ClientId, StageId } from "../clients/ids.ts";
import type { Blocker, Certainty } from "../clients/types.ts";
import type { ConverterId } from "../hosts/converters/ids.ts";
import type { Converter } from "../hosts/converters/types.ts";
import type { JsonObject } from "../json/value.ts";
import type { Outcome, PipelineOptions } from "../pipeline/types.ts";
import type { Evidence } from "../rules/evidence.ts";
import type { Severity } from "../rules/rule.ts";
import type { Advice, SourceEdit, ZodEdit } from "./advice.ts";

export type { Severity };

export interface Finding extends Advice {
  /** Stable, such as `source/dangling-ref` or `claude-code/typeless-stringified`. */
  rule: string;
  severity: Severity;
  /** What the author has to change. A report may group it under another cause, if it is an effect of that one. */
  cause: CauseId;
  harm: Harm;
  /** The rule in a few words, the same for all its findings. */
  title: string;
  /** Empty for a finding about the catalog as a whole. */
  tool: string;
  /** A JSON Pointer into the schema as the author wrote it. Empty for a finding about the whole tool. */
  pointer: string;
  /** Which of the tool's schemas `pointer` is in. */
  schema: "input" | "output";
  /** The step that causes the problem. */
  step: "source" | "conversion" | "client";
  /** Null when the finding holds for every client. */
  client: ClientId | null;
  /**
   * Set where the chosen client's newest version lacks the problem: the versions that have it, such as
   * "up to 2.1.245". `client` is then pinned to the last of them, if it can be pinned.
   */
  versions?: string;
  /** With a pinned `client` and `versions`: the severity in a check of that version alone. */
  pinnedSeverity?: Severity;
  /** The stage of that client's route that causes it. */
  stage?: StageId;
  /** One plain sentence on what breaks and for whom, with code in backticks. */
  message: string;
  /** Set where `message` is the name of `stage` and then these words, so that it can be said of another name. */
  clause?: string;
  /** The keywords that a client rejects, where the rule is about several. */
  keywords?: string[];
  /** The rule's general advice, which nobody tried on this schema. `adviceText` prefers `fix` and `noFix`. */
  advice: string;
  /** The rule's sentence to show after a verified fix. */
  fixNote?: string;
  /** Set when the advice says what to write in the server's own zod, so that general advice does not replace it. */
  hasZodAdvice?: true;
  zodEdit?: ZodEdit;
  /** With `--inside`: `zodEdit` in the server's source, or else why it cannot be made there. */
  sourceEdit?: SourceEdit;
  noSourceEdit?: string;
  /** For the library that made the schema: the fix as a property's declaration, or else the cause's advice. */
  idiom?: {
    generator: Generator;
    code?: string;
    present?: string;
    keeps?: string[];
    hasOtherFixes?: true;
    advice?: string;
  };
  /** Set by a review if the change breaks callers of the previous release. */
  breaksCallers?: true;
  /** The smallest call that shows the finding, confirmed in the real pipeline. */
  witness: JsonObject | null;
  /** Set if `witness` is from a log: how many values there have the problem, and a copy to share, if one shows it. */
  recorded?: { count: number; redacted: JsonObject | null; redactedMessage: string };
  /** Set in a review if `witness` also has the arguments that other changes require, so that it shows this one alone. */
  isCompleted?: true;
  /** The outcome of that call, through `client` or else through `spec`. */
  outcome: Outcome | null;
  /** Null when no simulated client takes part. */
  certainty: Certainty | null;
  evidence: Evidence[];
}

/** Identifies a finding where its tool, schema and client are known. */
export type FindingRef = Pick<Finding, "rule" | "pointer">;

/** A finding, with its location in a catalog. */
export interface LocatedFinding extends Finding {
  /** The tool's index in the catalog, since names may repeat. Absent for a finding of the catalog-wide checks. */
  toolIndex?: number;
  /** The server's source file, in a check with `--inside`. */
  file?: string;
  /** The line and column in `file`, or else in the catalog's text, if known. */
  position?: Position;
}

/** A step of a tool's check that can run alone. `read-` steps validate no value, so no `pattern` can hang them. */
export type CheckStep = "read-source" | "read-clients" | "source" | "clients" | "results" | "conversion";

/** What is known of one tool without looking at the others. Plain JSON. */
export interface ToolReport {
  tool: string;
  findings: Finding[];
  /** This tool's errors that make a client lose the whole server or request. */
  blockers: Blocker[];
  /** The published input schema, where it is not the source. Null when the conversion failed. */
  published?: JsonObject | null;
}

export interface AnalyzeOptions extends PipelineOptions {
  /** Defaults to `none`: the catalog is what the server publishes. */
  converter?: ConverterId | Converter;
  /** Defaults to `DEFAULT_CLIENTS`. A catalog's check adds the client that its format is written for. */
  clients?: readonly ClientId[];
}
