import type { CauseId } from "../causes/index.ts";
import type { Harm } from "../causes/types.ts";
import { joinPointer } from "../json/pointer.ts";
import type { Json } from "../json/value.ts";
import type { Rule } from "../rules/rule.ts";
import { code } from "../text.ts";
import { nearestSubschema, originOf } from "./published.ts";
import { infoOf } from "./rule-info.ts";
import type { Firing, StagedTool, StageInfo } from "./types.ts";
import { outputSubschemaName, subschemaName } from "./wording.ts";

/** Makes the part of a message that follows the stage's name. `location` names the subschema. */
export type Clause = (location: string) => string;

/** What a stage does when it blocks a tool, in words, for each harm. */
export const CONSEQUENCES: Partial<Record<Harm, string>> = {
  "tool-lost": "drops this tool",
  "server-lost": "loses every tool of the server",
  "request-refused": "rejects the whole request",
};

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
  /** The tool's description for the next stage. A rule that changes it reports that with `rewrote`. */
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
  #next: Pick<Firing, "cause" | "keywords" | "example" | "mistake" | "severity"> | undefined;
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

  /** Sets the cause of the next report, for a rule that has several causes. */
  because(cause: CauseId | undefined): this {
    if (cause) this.#next = { ...this.#next, cause };
    return this;
  }

  /** Sets a value that shows the next predicted problem, for its example call. */
  withExample(example: Json): this {
    this.#next = { ...this.#next, example };
    return this;
  }

  /** The same, for a value that the schema rejects but that a model is likely to write. */
  withMistake(mistake: Json): this {
    this.#next = { ...this.#next, mistake };
    return this;
  }

  /** Makes the next report milder than its rule. */
  atMost(severity: Firing["severity"]): this {
    if (severity) this.#next = { ...this.#next, severity };
    return this;
  }

  /** Sets the rejected keywords of the next report. */
  over(keywords: string[]): this {
    if (keywords.length > 0) this.#next = { ...this.#next, keywords };
    return this;
  }

  rename(name: string): undefined {
    if (name === this.name) return;
    this.name = name;
    this.#fire("none", () => `shows this tool to the model as ${code(name)}`, "");
  }

  /** Reports a change to the schema. A harmless one is reported once for a tool. */
  rewrote(harm: "none" | "model-told-less" | "model-misled", clause: Clause, pointer?: string): undefined {
    if (harm === "none") {
      if (this.#reportedHarmless.has(this.rule)) return;
      this.#reportedHarmless.add(this.rule);
    }
    this.#fire(harm, clause, pointer);
  }

  /** Reports that the tool does not reach the model. Later rules still run, so that they can report too. */
  block(reason: Clause, pointer?: string): undefined {
    const { harm } = this.rule;
    this.blocks.push(this.#fire(harm, (at) => `${CONSEQUENCES[harm]}, because ${reason(at)}`, pointer));
  }

  /** Hides the tool from the model because its author asks for that. This is harmless, and no later rule runs. */
  withhold(clause: Clause): undefined {
    this.isWithheld = true;
    this.blocks.push(this.#fire("none", clause, ""));
  }

  /** Reports a problem without changing or blocking the tool. `argument` is the top-level property it affects. */
  predict(clause: Clause, pointer?: string, argument?: string): undefined {
    const firing = this.#fire(this.rule.harm, clause, pointer);
    if (argument !== undefined) firing.path = [argument];
  }

  #fire(harm: Harm, clause: Clause, at = joinPointer("", ...this.path)): Firing {
    const { inputSchema, outputSchema = {} } = this.tool;
    const pointer = this.inOutputSchema
      ? nearestSubschema(outputSchema, at)
      : nearestSubschema(inputSchema, originOf(at, this.moved));
    const message = `${this.stage.label} ${clause(this.inOutputSchema ? outputSubschemaName(pointer) : subschemaName(pointer))}.`;
    const firing: Firing = {
      rule: infoOf(this.rule),
      stage: this.stage.id,
      harm,
      pointer,
      message,
      ...this.#next,
    };
    if (this.inOutputSchema) firing.schema = "output";
    this.#next = undefined;
    this.firings.push(firing);
    return firing;
  }
}
