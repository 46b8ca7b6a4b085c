import type { Json, JsonObject } from "../json/value.ts";
import type { Rule } from "../rules/rule.ts";
import type { Spot } from "./call-draft.ts";
import { nearestSubschema } from "./published.ts";
import { infoOf } from "./rule-info.ts";
import type { Firing, StagedTool, StageInfo } from "./types.ts";

/** A `CallToolResult` on its way to the model: what a rule reads, and how it tells what it did. */
export class ResultDraft {
  /** The result as the earlier rules left it. A rule may put a changed copy here. */
  result: JsonObject;
  /** What the model is given, once a rule has said so; null for nothing. Until then it is `result`, unless rejected. */
  given: Json | undefined;
  refusedBy: Firing | null = null;
  /** The text of the error that the rejecting stage throws. */
  thrown = "";
  /** Set when a rule may or may not apply. */
  doubtful = false;
  /** The stage and the rule whose hook is running, and the tool as that stage got it. */
  stage!: StageInfo;
  rule!: Rule;
  tool!: StagedTool;

  constructor(result: JsonObject) {
    this.result = result;
  }

  /** `spot` is in the output schema, and in `structuredContent`. */
  reject(cause: string, thrown: string, { pointer, path }: Spot = { pointer: "" }): void {
    this.thrown = thrown;
    this.given = undefined;
    this.refusedBy = {
      rule: infoOf(this.rule),
      stage: this.stage.id,
      harm: "result-refused",
      schema: "output",
      pointer: nearestSubschema(this.tool.outputSchema ?? {}, pointer),
      ...(path && { path }),
      message: `${this.stage.label} rejects the result, because ${cause}.`,
    };
  }
}
