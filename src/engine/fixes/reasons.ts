import type { Tool } from "../catalog/types.ts";
import { CAUSES } from "../causes/index.ts";
import { CLIENT_LABELS } from "../clients/ids.ts";
import type { Finding } from "../findings/types.ts";
import { lowerFirst } from "../text.ts";
import { faultKey } from "./assessment.ts";
import type { Edit } from "./edits.ts";
import type { Verdict } from "./trial.ts";
import type { Workbench } from "./workbench.ts";

export const OUT_OF_TIME = "Time ran out before this was mended; a second run goes on from here.";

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
      CAUSES[finding.cause].whyNoPatch ??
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
