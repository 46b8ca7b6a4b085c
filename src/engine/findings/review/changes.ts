import type { Path } from "../../json/pointer.ts";
import type { Rule } from "../../rules/rule.ts";
import { severityOf } from "../../rules/rule.ts";
import type { ValuePosition } from "../../samples/positions.ts";
import { sentence } from "../../text.ts";
import { createFinding } from "../create.ts";
import type { Finding } from "../types.ts";
import { isUnchecked } from "../unchecked.ts";
import type { HarmlessChange } from "./types.ts";

type Place = Pick<Finding, "schema" | "pointer">;

const WHOLE_TOOL: Place = { schema: "input", pointer: "" };

/** Collects what changed in one tool. */
export class ChangeLog {
  readonly breaking: Finding[] = [];
  readonly harmless: HarmlessChange[] = [];
  /** The paths in a call at which a break is told already. */
  readonly brokenPaths: Path[] = [];
  /** The paths of new arguments. An open object let any value pass there, but nobody sent one. */
  readonly newPaths: Path[] = [];
  readonly #tool: string;

  constructor(tool: string) {
    this.#tool = tool;
  }

  /** The schemas themselves prove these, so they keep their severity without a witness. */
  breaks(rule: Rule, clause: string, details: Partial<Finding> = {}): void {
    const severity = severityOf(rule);
    const common = { tool: this.#tool, message: sentence(clause), severity };
    this.breaking.push(
      createFinding(rule, {
        ...common,
        ...(!isUnchecked(rule) && { breaksCallers: true }),
        ...details,
      }),
    );
  }

  adds(clause: string, place = WHOLE_TOOL): void {
    this.harmless.push({ tool: this.#tool, ...place, message: sentence(clause), release: "minor" });
  }

  touches(clause: string, place = WHOLE_TOOL): void {
    this.harmless.push({ tool: this.#tool, ...place, message: sentence(clause), release: "patch" });
  }
}

export function placeOf(schema: Finding["schema"], { merged }: ValuePosition): Place {
  return { schema, pointer: merged.pointer };
}
