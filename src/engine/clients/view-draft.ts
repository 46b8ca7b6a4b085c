import type { Harm } from "../causes/types.ts";
import { joinPointer } from "../json/pointer.ts";
import type { Rule } from "../rules/rule.ts";
import { code } from "../text.ts";
import { createFiring, type Details } from "./firing.ts";
import { nearestSubschema, originOf } from "./published.ts";
import type { Firing, StagedTool, StageInfo } from "./types.ts";
import { outputSubschemaName, subschemaName } from "./wording.ts";

/** Makes the part of a message that follows the stage's name. `location` names the subschema. */
export type Clause = (location: string) => string;

export function because(effect: string | undefined, reason: Clause | string): Clause {
  return (at) => `${effect}, because ${typeof reason === "string" ? reason : reason(at)}`;
}

/** What a stage does when it blocks a tool, in words, for each harm. */
export const CONSEQUENCES: Partial<Record<Harm, string>> = {
  "tool-lost": "drops this tool",
  "server-lost": "loses every tool of the server",
  "request-refused": "rejects the whole request",
};

/** The same, for a rejection that only some models or endpoints have. */
export const MAY_REJECT = "may reject the whole request";

/** A tool while one stage processes it. Rules read it, and report through its methods. */
export class ViewDraft {
  readonly stage: StageInfo;
  /** The tool as this stage got it. */
  readonly tool: StagedTool;
  readonly serverName: string;
  readonly firings: Firing[] = [];
  /** The path to the subschema that is being visited. */
  readonly path: (string | number)[] = [];
  /** From a subschema's pointer in the rewritten schema to its pointer in `tool`, if it moved. */
  readonly moved = new Map<string, string>();
  /** The tool's name for the next stage. Change it only in a `name` hook, or name collisions are missed. */
  name: string;
  /** The tool's description for the next stage. A rule that changes it reports that. */
  description: string | undefined;
  strict: boolean;
  /** True while reports point into the output schema, not the input schema. */
  inOutputSchema = false;
  /** The reported problems that stop the tool from reaching the model. */
  readonly blocks: Firing[] = [];
  isWithheld = false;
  /** The rule whose hook is running. */
  rule!: Rule;
  /** The parent's keyword for the subschema that is being visited. Empty at the root. */
  keyword = "";
  readonly #reportedHarmless = new Set<Rule>();

  constructor(stage: StageInfo, tool: StagedTool, serverName: string) {
    this.stage = stage;
    this.tool = tool;
    this.serverName = serverName;
    this.name = tool.name;
    this.description = tool.description;
    this.strict = tool.strict ?? false;
  }

  /** The property's name, if a top-level property is being visited. */
  get topProperty(): string | undefined {
    return this.path.length === 2 && this.keyword === "properties" ? String(this.path[1]) : undefined;
  }

  rename(name: string): undefined {
    if (name === this.name) return;
    this.name = name;
    this.#fire(`shows this tool to the model as ${code(name)}`, { harm: "none" });
  }

  /** Reports a change to the schema, or predicts a problem with calls. A harmless one is reported once for a tool. */
  report(clause: Clause | string, details?: Details): undefined {
    if ((details?.harm ?? this.rule.harm) === "none") {
      if (this.#reportedHarmless.has(this.rule)) return;
      this.#reportedHarmless.add(this.rule);
    }
    this.#fire(clause, details);
  }

  /** Reports a harmless change. */
  note(clause: Clause | string, details?: Details): undefined {
    this.report(clause, { ...details, harm: "none" });
  }

  /** Reports that the tool does not reach the model. Later rules still run, so that they can report too. */
  block(reason: Clause | string, details?: Details): undefined {
    this.blocks.push(this.#fire(because(CONSEQUENCES[this.rule.harm], reason), details));
  }

  /** Hides the tool from the model because its author asks for that. This is harmless, and no later rule runs. */
  withhold(clause: string): undefined {
    this.isWithheld = true;
    this.blocks.push(this.#fire(clause, { harm: "none" }));
  }

  /** By default the location is the subschema that is being visited. */
  #fire(clause: Clause | string, details: Details = {}): Firing {
    const { inputSchema, outputSchema = {} } = this.tool;
    const at = details.pointer ?? joinPointer("", ...this.path);
    const pointer = this.inOutputSchema
      ? nearestSubschema(outputSchema, at)
      : nearestSubschema(inputSchema, originOf(at, this.moved));
    const nameOf = this.inOutputSchema ? outputSubschemaName : subschemaName;
    const words = typeof clause === "string" ? clause : clause(nameOf(pointer));
    const firing = createFiring(this.stage, this.rule, words, details);
    firing.pointer = pointer;
    if (this.inOutputSchema) firing.schema = "output";
    this.firings.push(firing);
    return firing;
  }
}
