import type { Tool } from "../catalog/types.ts";
import type { CauseId } from "../causes/index.ts";
import { CLIENT_LABELS } from "../clients/ids.ts";
import type { Finding } from "../findings/types.ts";
import { lowerFirst } from "../text.ts";
import { faultKey } from "./assessment.ts";
import type { Edit } from "./edits.ts";
import type { Verdict } from "./trial.ts";
import type { Workbench } from "./workbench.ts";

export const OUT_OF_TIME = "Time ran out before this was mended; a second run goes on from here.";

const VALUE_OR_SCHEMA = "Only the author can know if the value or the schema is wrong.";

/** Why no patch can mend a cause. */
const FOR_THE_AUTHOR: Partial<Record<CauseId, string>> = {
  unchecked: "A tool has to be checked before it can be patched.",
  "dangling-ref": "Only the author can supply the missing definition.",
  "property-name": "Only the author can rename a key, since the handler reads it.",
  "tool-name": "Only the author can rename a tool, since its callers and its handler know it by name.",
  "undeclared-required": "Only the author can know if the name is misspelt or the property is missing.",
  "invalid-default": VALUE_OR_SCHEMA,
  "invalid-example": VALUE_OR_SCHEMA,
  "large-schema": "Only the author can choose what to cut to fit the budget.",
  "big-integer": "Only the author can make it a string, since the handler reads it.",
  "dropped-keyword": "This client has no other spelling for it, so only the description can tell the model.",
};

interface Notes {
  obstacle?: string;
  conflict?: string;
  /** A patch that suits every client, but changes what is accepted. */
  choice?: Edit;
}

/** Gathers, while patches are tried on a tool, why each finding stays. The first reason of each sort is kept. */
export class Reasons {
  readonly #bench: Workbench;
  readonly #tool: Tool;
  readonly #notes = new Map<string, Notes>();

  constructor(bench: Workbench, tool: Tool) {
    this.#bench = bench;
    this.#tool = tool;
  }

  noteObstacles(obstacles: Map<Finding, string>): void {
    for (const [finding, obstacle] of obstacles) this.#notesOn(finding).obstacle ??= obstacle;
  }

  noteRefusal(edit: Edit, { mended, harm }: Verdict): void {
    if (!harm) return;
    for (const finding of mended) this.#notesOn(finding).conflict ??= this.#conflict(finding, edit, harm);
  }

  noteChoice(edit: Edit, { mended }: Verdict): void {
    for (const finding of mended) this.#notesOn(finding).choice ??= edit;
  }

  async for(finding: Finding): Promise<string> {
    const { obstacle, conflict, choice } = this.#notesOn(finding);
    if (choice) {
      const patch = `The patch "${choice.title}" suits every chosen client, but it ${choice.effect} what is accepted, so it is applied only if you choose it.`;
      return conflict ? `${conflict} ${patch}` : patch;
    }
    if (conflict) return conflict;
    if (await this.#bench.arisesInConversion(this.#tool, finding))
      return "The converter causes this, and no patch to the source gets round it: try `faithful`.";
    return (
      FOR_THE_AUTHOR[finding.cause] ??
      obstacle ??
      "No respelling of this schema mends it, so only the author can."
    );
  }

  #conflict({ client }: Finding, { title }: Edit, harm: Finding): string {
    const change = `if you ${lowerFirst(title)}`;
    if (!harm.client)
      return `The patch would bring a fault of its own: ${change}, ${lowerFirst(harm.message)}`;
    if (!client || client === harm.client)
      return `One fault would replace another: ${change}, ${harm.message}`;
    const format = harm.client === this.#tool.writtenFor ? ", which this file is written for," : "";
    return `${CLIENT_LABELS[client]} and ${CLIENT_LABELS[harm.client]}${format} want opposite things: ${change}, ${harm.message}`;
  }

  #notesOn(finding: Finding): Notes {
    const key = faultKey(finding);
    const notes = this.#notes.get(key) ?? {};
    this.#notes.set(key, notes);
    return notes;
  }
}
