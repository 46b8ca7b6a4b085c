/** What the hooks of a rule get: a tool, a call or a result, with methods to report on it. */
import type { Harm } from "../causes/types.ts";
import { joinPointer, type Path } from "../json/pointer.ts";
import type { Json, JsonObject } from "../json/value.ts";
import type { Rule } from "../rules/rule.ts";
import type { Issue } from "../schema/issue.ts";
import { code } from "../text.ts";
import { createFiring, type Details } from "./firing.ts";
import { nearestSubschema, originOf } from "./published.ts";
import type { Certainty, Firing, RuleInfo, StagedTool, StageInfo, StageView } from "./types.ts";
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

/** A location in a call or a result: `path` to the value, and `pointer` to its subschema. */
export interface CallLocation {
  pointer: string;
  path?: Path;
}

/** Where a rule applied to a call. By default the harm is `call-broken`, and the cause is the rule's. */
export type CallProblem = CallLocation & Pick<Details, "harm" | "severity" | "cause" | "isText">;

/** A call while one stage processes it. Rules read it, and report through its methods. */
export class CallDraft {
  readonly stage: StageInfo & { rules: readonly Rule[] };
  readonly view: StageView;
  /** The tool as this stage got it. */
  readonly tool: StagedTool;
  readonly firings: Firing[] = [];
  /** The certainty of each rule that changed or rejected the call. */
  readonly certainties: Certainty[] = [];
  args: JsonObject;
  rejected = false;
  /** Set when a rule may or may not apply. */
  isUncertain = false;
  /** The rule whose hook is running. */
  rule!: Rule;

  constructor(stage: CallDraft["stage"], view: StageView, args: JsonObject) {
    this.stage = stage;
    this.view = view;
    this.tool = view.from;
    this.args = args;
  }

  /** The schema that this stage passed to the next one, or null if it passed none. */
  get schema(): JsonObject | null {
    return this.view.to.parameterless ? null : this.view.to.inputSchema;
  }

  /** The problems that the running rule already predicted from the tool's schema, before this call. */
  get predicted(): Firing[] {
    return this.view.firings.filter(({ rule, harm }) => rule.id === this.rule.id && harm === rule.harm);
  }

  /** `rule` is for a hook that reports in the name of another rule of its stage. */
  change(args: JsonObject, clause: string, location: CallProblem, rule = this.rule): void {
    this.args = args;
    this.certainties.push(this.#fire(clause, location, rule).certainty);
  }

  reject(cause: string, location: CallProblem, rule = this.rule): void {
    this.rejected = true;
    this.change(this.args, `rejects the call, because ${cause}`, location, rule);
  }

  /** Rejects the call if the running rule has `predicted` a problem, and reports that as the reason. */
  rejectIfPredicted(): void {
    const [predicted] = this.predicted;
    if (!predicted) return;
    this.rejected = true;
    this.certainties.push(predicted.rule.certainty);
    this.firings.push(predicted);
  }

  /** Reports a change on which the evidence conflicts, and leaves the call as it is. */
  mayChange(clause: string, location: CallLocation): void {
    this.isUncertain = true;
    this.#fire(clause, location, this.rule);
  }

  #fire(clause: string, where: CallProblem, rule: Rule): RuleInfo {
    const { path, harm = "call-broken", severity, cause, isText } = where;
    // The stage's own copy of a rule has the evidence and the certainty of the running version.
    const own = rule === this.rule ? rule : (this.stage.rules.find(({ id }) => id === rule.id) ?? rule);
    const pointer = nearestSubschema(this.tool.inputSchema, where.pointer);
    const firing = createFiring(this.stage, own, clause, { pointer, path, harm, severity, cause, isText });
    this.firings.push(firing);
    return firing.rule;
  }
}

/** A `CallToolResult` while the stages process it. Rules read it, and report through `reject` and `lose`. */
export class ResultDraft {
  /** The result as the earlier rules left it. A rule may put a changed copy here. */
  result: JsonObject;
  /** What the model gets, or null for nothing. If no rule sets it, the model gets `result` unless that is rejected. */
  given: Json | undefined;
  rejectedBy: Firing | null = null;
  /** The rule by which the model gets less than the answer, although the result is not rejected. */
  lostBy: Firing | null = null;
  /** The text of the error that the rejecting stage throws. */
  thrown = "";
  /** Set when a rule may or may not apply. */
  isUncertain = false;
  /** A sentence to add to the verdict, on what the input leaves open. */
  caveat = "";
  /** The stage and the rule whose hook is running, what that stage did to the tool, and the tool as it got it. */
  stage!: StageInfo;
  rule!: Rule;
  view!: StageView;
  tool!: StagedTool;

  constructor(result: JsonObject) {
    this.result = result;
  }

  /** Reports that the model gets less than the answer. `clause` follows the stage's name. The first report is kept. */
  lose(clause: string): void {
    this.lostBy ??= this.#firing("answer-lost", clause, { pointer: "" });
  }

  /** `pointer` is into the output schema, and paths into `structuredContent`. `all` has a cause for each bad value. */
  reject(cause: string, thrown: string, location: CallLocation = { pointer: "" }, all?: Issue[]): void {
    const rejects = (why: string): string => `rejects the result, because ${why}`;
    this.thrown = thrown;
    this.given = undefined;
    this.rejectedBy = this.#firing("result-refused", rejects(cause), location);
    if (all)
      this.rejectedBy.mismatches = all.map((issue) => ({
        ...issue,
        message: `${this.stage.label} ${rejects(issue.message)}.`,
      }));
  }

  #firing(harm: Firing["harm"], clause: string, { pointer, path }: CallLocation): Firing {
    const at = nearestSubschema(this.tool.outputSchema ?? {}, pointer);
    return createFiring(this.stage, this.rule, clause, { harm, schema: "output", pointer: at, path });
  }
}
