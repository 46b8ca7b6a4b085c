import type { Json, JsonObject } from "../json/value.ts";
import type { Rule } from "../rules/rule.ts";
import type { CallLocation } from "./call-draft.ts";
import { createFiring } from "./firing.ts";
import { nearestSubschema } from "./published.ts";
import type { Firing, StagedTool, StageInfo, StageView } from "./types.ts";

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

  /** `pointer` is into the output schema, and `path` into `structuredContent`. */
  reject(cause: string, thrown: string, location: CallLocation = { pointer: "" }): void {
    this.thrown = thrown;
    this.given = undefined;
    this.rejectedBy = this.#firing("result-refused", `rejects the result, because ${cause}`, location);
  }

  #firing(harm: Firing["harm"], clause: string, { pointer, path }: CallLocation): Firing {
    const at = nearestSubschema(this.tool.outputSchema ?? {}, pointer);
    return createFiring(this.stage, this.rule, clause, { harm, schema: "output", pointer: at, path });
  }
}
