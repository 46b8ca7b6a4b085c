import type { CauseId } from "../causes/index.ts";
import type { Harm } from "../causes/types.ts";
import type { Path } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import type { Rule, Severity } from "../rules/rule.ts";
import { nearestSubschema } from "./published.ts";
import { infoOf } from "./rule-info.ts";
import type { Certainty, Firing, StagedTool, StageInfo, StageView } from "./types.ts";

/** A place in a call or a result, and the subschema that governs it. */
export interface Spot {
  pointer: string;
  path?: Path;
}

/** Where a rule struck a call, and what differs from a break with the rule's own cause. */
export interface Strike extends Spot {
  harm?: Harm;
  severity?: Severity;
  cause?: CauseId;
}

/** A call on its way through one stage: what a rule reads, and how it tells what it did. */
export class CallDraft {
  readonly stage: StageInfo;
  readonly view: StageView;
  /** The tool as this stage got it. */
  readonly tool: StagedTool;
  readonly firings: Firing[] = [];
  /** One for each firing that changed or rejected the call. */
  readonly certainties: Certainty[] = [];
  args: JsonObject;
  rejected = false;
  /** Set when a rule may or may not apply. */
  doubtful = false;
  /** The rule whose hook is running. */
  rule!: Rule;

  constructor(stage: StageInfo, view: StageView, args: JsonObject) {
    this.stage = stage;
    this.view = view;
    this.tool = view.from;
    this.args = args;
  }

  /** The schema that this stage handed on; null if none. */
  get schema(): JsonObject | null {
    return this.view.to.parameterless ? null : this.view.to.inputSchema;
  }

  /** What the running rule foresaw when the tool was listed. */
  get predicted(): Firing[] {
    return this.view.firings.filter(({ rule, harm }) => rule.id === this.rule.id && harm === rule.harm);
  }

  change(args: JsonObject, clause: string, spot: Strike, rule = this.rule): void {
    this.args = args;
    this.certainties.push(infoOf(rule).certainty);
    this.#fire(clause, spot, rule);
  }

  reject(cause: string, spot: Strike, rule = this.rule): void {
    this.rejected = true;
    this.certainties.push(infoOf(rule).certainty);
    this.#fire(`rejects the call, because ${cause}`, spot, rule);
  }

  /** Rejects the call just as was predicted when the tool was listed. */
  rejectAs(predicted: Firing): void {
    this.rejected = true;
    this.certainties.push(predicted.rule.certainty);
    this.firings.push(predicted);
  }

  /** Tells of a change that reports disagree on, and leaves the call as it is. */
  doubt(clause: string, spot: Spot): void {
    this.doubtful = true;
    this.#fire(clause, spot, this.rule);
  }

  #fire(clause: string, strike: Strike, rule: Rule): void {
    const { pointer, path, harm = "call-broken", severity, cause } = strike;
    this.firings.push({
      rule: infoOf(rule),
      stage: this.stage.id,
      harm,
      ...(severity && { severity }),
      ...(cause && { cause }),
      pointer: nearestSubschema(this.tool.inputSchema, pointer),
      ...(path && { path }),
      message: `${this.stage.label} ${clause}.`,
    });
  }
}
