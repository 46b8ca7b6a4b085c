import type { Tool } from "../catalog/types.ts";
import type { CauseId } from "../causes/index.ts";
import { isWithin, joinPointer } from "../json/pointer.ts";
import { code } from "../text.ts";
import { CLIENT_LABELS, type ClientId } from "./ids.ts";
import { nearestSubschema } from "./published.ts";
import { infoOf, type Rule } from "./rule.ts";
import type { Effect, Firing, Impact } from "./types.ts";
import { placeOf } from "./wording.ts";

/** What follows the client's name in a message, given the subschema's name. */
export type Clause = (place: string) => string;

export type BlockingEffect = "tool-dropped" | "server-dropped" | "request-refused";

const CONSEQUENCES: Record<BlockingEffect, string> = {
  "tool-dropped": "drops this tool",
  "server-dropped": "loses every tool of the server",
  "request-refused": "refuses the whole request",
};

/** A model view in the making: what a rule reads, and how it tells what it did. */
export class ViewDraft {
  readonly client: ClientId;
  readonly published: Tool;
  readonly serverName: string;
  readonly firings: Firing[] = [];
  /** Where the walk stands. */
  readonly path: (string | number)[] = [];
  /** From a subschema's pointer in the rewritten schema to its pointer in the published one, if it moved. */
  readonly moved = new Map<string, string>();
  name: string;
  blockedBy: Firing | null = null;
  /** The rule whose hook is running. */
  rule!: Rule;
  /** The keyword under which the walk's subschema stands; empty at the root. */
  keyword = "";
  #nextCause: CauseId | undefined;
  readonly #toldRoutine = new Set<Rule>();

  constructor(client: ClientId, published: Tool, serverName: string) {
    this.client = client;
    this.published = published;
    this.serverName = serverName;
    this.name = published.name;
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
    const firing = this.#fire(effect, "breaking", clause, pointer);
    this.blockedBy ??= firing;
  }

  /** Tells of a break that this view does not itself show. `argument` names a top-level property. */
  foresee(effect: Effect, clause: Clause, pointer?: string, argument?: string): undefined {
    const firing = this.#fire(effect, "breaking", clause, pointer);
    if (argument !== undefined) firing.path = [argument];
  }

  #fire(effect: Effect, impact: Impact, clause: Clause, at = joinPointer("", ...this.path)): Firing {
    const move = [...this.moved].find(([from]) => isWithin(at, from));
    const origin = move ? move[1] + at.slice(move[0].length) : at;
    const pointer = nearestSubschema(this.published.inputSchema, origin);
    const message = `${CLIENT_LABELS[this.client]} ${clause(placeOf(pointer))}.`;
    const firing: Firing = { rule: infoOf(this.rule), effect, impact, pointer, message };
    if (this.#nextCause) firing.cause = this.#nextCause;
    this.#nextCause = undefined;
    this.firings.push(firing);
    return firing;
  }
}
