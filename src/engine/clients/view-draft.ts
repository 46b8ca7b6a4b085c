import type { CauseId } from "../causes/index.ts";
import { joinPointer } from "../json/pointer.ts";
import { code } from "../text.ts";
import { nearestSubschema, originOf } from "./published.ts";
import { infoOf } from "./rule-info.ts";
import type { Effect, Firing, Impact, RuleInfo, StagedTool, StageInfo } from "./types.ts";
import { outputPlaceOf, placeOf } from "./wording.ts";

/** What follows the stage's name in a message, given the subschema's name. */
export type Clause = (place: string) => string;

export type BlockingEffect = "tool-dropped" | "server-dropped" | "request-refused";

export const CONSEQUENCES: Record<BlockingEffect, string> = {
  "tool-dropped": "drops this tool",
  "server-dropped": "loses every tool of the server",
  "request-refused": "rejects the whole request",
};

/** A tool on its way through one stage: what a rule reads, and how it tells what it did. */
export class ViewDraft {
  readonly stage: StageInfo;
  /** The tool as this stage got it. */
  readonly tool: StagedTool;
  readonly serverName: string;
  readonly firings: Firing[] = [];
  /** Where the walk stands. */
  readonly path: (string | number)[] = [];
  /** From a subschema's pointer in the rewritten schema to its pointer in `tool`, if it moved. */
  readonly moved = new Map<string, string>();
  /** These three go on to the next stage. Only a rule's `name` hook renames, so that collisions can be found. */
  name: string;
  description: string | undefined;
  strict: boolean;
  /** Set while an `output` hook runs. */
  inOutput = false;
  /** The firings that keep the tool from the model. */
  readonly blocks: Firing[] = [];
  /** The rule whose hook is running. */
  rule!: RuleInfo;
  /** The keyword under which the walk's subschema stands; empty at the root. */
  keyword = "";
  #nextCause: CauseId | undefined;
  readonly #toldRoutine = new Set<RuleInfo>();

  constructor(stage: StageInfo, tool: StagedTool, serverName: string) {
    this.stage = stage;
    this.tool = tool;
    this.serverName = serverName;
    this.name = tool.name;
    this.description = tool.description;
    this.strict = tool.strict ?? false;
  }

  /** The name of the top-level property at which the walk stands, if it does. */
  get topProperty(): string | undefined {
    return this.path.length === 2 && this.keyword === "properties" ? String(this.path[1]) : undefined;
  }

  /** Gives the next firing its own cause, for a rule that trips over several. */
  because(cause: CauseId | undefined): this {
    this.#nextCause = cause;
    return this;
  }

  rename(name: string): undefined {
    if (name === this.name) return;
    this.name = name;
    this.#fire("tool-renamed", "routine", () => `shows this tool to the model as ${code(name)}`, "");
  }

  /** Routine rewrites are told once for a tool. */
  rewrote(impact: Impact, clause: Clause, pointer?: string): undefined {
    if (impact === "routine") {
      if (this.#toldRoutine.has(this.rule)) return;
      this.#toldRoutine.add(this.rule);
    }
    this.#fire("schema-rewritten", impact, clause, pointer);
  }

  /** Keeps the tool from the model. Later rules still run, so that one fault does not hide the next. */
  block(effect: BlockingEffect, cause: Clause, pointer?: string): undefined {
    const clause: Clause = (place) => `${CONSEQUENCES[effect]}, because ${cause(place)}`;
    this.blocks.push(this.#fire(effect, "breaking", clause, pointer));
  }

  /** Tells of a breach of the specification, which needs no call to show it. */
  forbid(impact: Impact, clause: Clause): undefined {
    this.#fire("forbidden", impact, clause);
  }

  /** Keeps the tool from the model because its author asks for that, which is no fault. */
  withhold(clause: Clause): undefined {
    this.blocks.push(this.#fire("tool-dropped", "routine", clause, ""));
  }

  /** Tells of a break that this view does not itself show. `argument` names a top-level property. */
  predict(effect: Effect, clause: Clause, pointer?: string, argument?: string): undefined {
    const firing = this.#fire(effect, "breaking", clause, pointer);
    if (argument !== undefined) firing.path = [argument];
  }

  #fire(effect: Effect, impact: Impact, clause: Clause, at = joinPointer("", ...this.path)): Firing {
    const { inputSchema, outputSchema = {} } = this.tool;
    const pointer = this.inOutput
      ? nearestSubschema(outputSchema, at)
      : nearestSubschema(inputSchema, originOf(at, this.moved));
    const message = `${this.stage.label} ${clause(this.inOutput ? outputPlaceOf(pointer) : placeOf(pointer))}.`;
    const firing: Firing = {
      rule: infoOf(this.rule),
      stage: this.stage.id,
      effect,
      impact,
      pointer,
      message,
    };
    if (this.inOutput) firing.schema = "output";
    if (this.#nextCause) firing.cause = this.#nextCause;
    this.#nextCause = undefined;
    this.firings.push(firing);
    return firing;
  }
}
