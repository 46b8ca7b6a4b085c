import { estimateTokens } from "../../catalog/cost.ts";
import type { Path } from "../../json/pointer.ts";
import type { Json } from "../../json/value.ts";
import { type Rule, severityOf } from "../../rules/rule.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { count, sentence } from "../../text.ts";
import { createFinding } from "../create.ts";
import type { Finding } from "../types.ts";
import { isUnchecked } from "../unchecked.ts";
import type { HarmlessChange, ReviewFinding } from "./types.ts";
import { wordDiff } from "./word-diff.ts";

type SchemaLocation = Pick<Finding, "schema" | "pointer">;

export type Deprecation = "deprecated" | "partly deprecated" | undefined;

const WHOLE_TOOL: SchemaLocation = { schema: "input", pointer: "" };

/** Collects what changed in one tool. */
export class ChangeLog {
  readonly findings: ReviewFinding[] = [];
  readonly harmless: HarmlessChange[] = [];
  /** The paths in a call at which a break is already reported. */
  readonly brokenPaths: Path[] = [];
  /** The paths of new arguments. An open object accepted any value there, but nobody sent one. */
  readonly newPaths: Path[] = [];
  readonly #tool: string;

  constructor(tool: string) {
    this.#tool = tool;
  }

  /** Logs a change that breaks callers, or may. `subject` is empty if `predicate` is a whole sentence. */
  report(rule: Rule, subject: string, predicate: string, details: Partial<Finding> = {}): void {
    const finding = createFinding(rule, {
      tool: this.#tool,
      message: sentence(`${subject} ${predicate}`.trim()),
      severity: severityOf(rule),
      ...(!isUnchecked(rule) && { breaksCallers: true }),
      ...details,
    });
    this.findings.push({ ...finding, change: { subject, predicate } });
  }

  /** Logs a harmless change that gives callers something new, and so needs a minor release. */
  minor(clause: string, location = WHOLE_TOOL): void {
    this.harmless.push({ tool: this.#tool, ...location, message: sentence(clause), release: "minor" });
  }

  /** Logs a changed description. It breaks no caller, but it is the model's instructions. */
  describe(subject: string, was: Json | undefined, is: Json | undefined, location = WHOLE_TOOL): void {
    const [before = "", after = ""] = [was, is].map((text) => (typeof text === "string" ? text : ""));
    const growth = estimateTokens(after) - estimateTokens(before);
    const size = `, and has about ${count(Math.abs(growth), "token")} ${growth > 0 ? "more" : "less"}`;
    const message = sentence(`the description of ${subject} changed${growth === 0 ? "" : size}`);
    const words = wordDiff(before, after);
    this.harmless.push({ tool: this.#tool, ...location, message, release: "patch", words });
  }

  /** Logs a changed `deprecated` mark. As in semantic versioning, a new one needs a minor release. */
  deprecate(subject: string, was: Deprecation, is: Deprecation, location = WHOLE_TOOL): void {
    if (is && is !== was) this.minor(`${subject} is now ${is}`, location);
    if (was && !is) this.patch(`${subject} is no longer deprecated`, location);
  }

  /** Logs a harmless change that gives callers nothing new, and so needs only a patch release. */
  patch(clause: string, location = WHOLE_TOOL): void {
    this.harmless.push({ tool: this.#tool, ...location, message: sentence(clause), release: "patch" });
  }
}

export function locationOf(schema: Finding["schema"], { merged }: ValuePosition): SchemaLocation {
  return { schema, pointer: merged.pointer };
}
