import type { Tool } from "../catalog/types.ts";
import type { Path } from "../json/pointer.ts";
import type { JsonObject } from "../json/value.ts";
import { CLIENT_LABELS } from "./ids.ts";
import { nearestSubschema } from "./published.ts";
import { infoOf, type Rule } from "./rule.ts";
import type { Certainty, Firing, ModelView } from "./types.ts";

/** A place in a call, and the subschema that governs it. */
export interface Spot {
  pointer: string;
  path?: Path;
}

/** A call on its way through a client: what a rule reads, and how it tells what it did. */
export class CallDraft {
  readonly view: ModelView;
  readonly published: Tool;
  readonly firings: Firing[] = [];
  /** One for each firing that changed or refused the call. */
  readonly certainties: Certainty[] = [];
  args: JsonObject;
  refused = false;
  /** Set when a rule may or may not apply. */
  doubtful = false;
  /** The rule whose hook is running. */
  rule!: Rule;

  constructor(view: ModelView, published: Tool, args: JsonObject) {
    this.view = view;
    this.published = published;
    this.args = args;
  }

  /** What the running rule foresaw in the model view. */
  get foreseen(): Firing[] {
    return this.view.firings.filter(({ rule, impact }) => rule.id === this.rule.id && impact === "breaking");
  }

  change(args: JsonObject, clause: string, spot: Spot, rule = this.rule): void {
    this.args = args;
    this.certainties.push(rule.certainty);
    this.#fire("argument-changed", clause, spot, rule);
  }

  refuse(cause: string, spot: Spot, rule = this.rule): void {
    this.refused = true;
    this.certainties.push(rule.certainty);
    this.#fire("call-refused", `refuses the call, because ${cause}`, spot, rule);
  }

  /** Tells of a change that reports disagree on, and leaves the call as it is. */
  doubt(clause: string, spot: Spot): void {
    this.doubtful = true;
    this.#fire("argument-changed", clause, spot, this.rule);
  }

  #fire(effect: Firing["effect"], clause: string, { pointer, path }: Spot, rule: Rule): void {
    this.firings.push({
      rule: infoOf(rule),
      effect,
      impact: "breaking",
      pointer: nearestSubschema(this.published.inputSchema, pointer),
      ...(path && { path }),
      message: `${CLIENT_LABELS[this.view.client]} ${clause}.`,
    });
  }
}
