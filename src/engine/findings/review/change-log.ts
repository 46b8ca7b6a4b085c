import type { Path } from "../../json/pointer.ts";
import { type Rule, severityOf } from "../../rules/rule.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { sentence } from "../../text.ts";
import { createFinding } from "../create.ts";
import type { Finding } from "../types.ts";
import { isUnchecked } from "../unchecked.ts";
import type { HarmlessChange, ReviewFinding } from "./types.ts";

type SchemaLocation = Pick<Finding, "schema" | "pointer">;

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

  /**
   * Reports a change that breaks callers, or may do so. The two schemas show it, so it keeps its severity without an
   * example call. `subject` is empty where `predicate` is a whole sentence.
   */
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

  /** A harmless change by which callers gain something. */
  minor(clause: string, location = WHOLE_TOOL): void {
    this.harmless.push({ tool: this.#tool, ...location, message: sentence(clause), release: "minor" });
  }

  /** Any other harmless change. */
  patch(clause: string, location = WHOLE_TOOL): void {
    this.harmless.push({ tool: this.#tool, ...location, message: sentence(clause), release: "patch" });
  }
}

export function locationOf(schema: Finding["schema"], { merged }: ValuePosition): SchemaLocation {
  return { schema, pointer: merged.pointer };
}
