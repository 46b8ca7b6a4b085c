import type { Path } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import type { Rule } from "../rules/rule.ts";
import { createFiring, type Details } from "./firing.ts";
import { nearestSubschema } from "./published.ts";
import type { Certainty, Firing, RuleInfo, StagedTool, StageInfo, StageView } from "./types.ts";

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
