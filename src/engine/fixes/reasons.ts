import { getOrCreate } from "../cache/memoize.ts";
import type { Tool } from "../catalog/types.ts";
import { CAUSES } from "../causes/index.ts";
import { clientLabel } from "../clients/ids.ts";
import type { Finding } from "../findings/types.ts";
import { lowerFirst } from "../text.ts";
import { findingKey } from "./assessment.ts";
import type { EditResult } from "./compare.ts";
import type { Edit } from "./edits.ts";
import type { PatchTester } from "./patch-tester.ts";

export const OUT_OF_TIME = "Time ran out before this was fixed; a second run continues from here.";

interface Notes {
  /** Why a patch could not be made. */
  obstacle?: string;
  /** The new problem that a patch would cause. */
  conflict?: string;
  /** A patch that works for every client, but changes what is accepted. */
  choice?: Edit;
}

/** Records why each finding was not fixed. The first reason of each kind is kept. */
export class Reasons {
  readonly #tester: PatchTester;
  readonly #tool: Tool;
  readonly #notes = new Map<string, Notes>();

  constructor(tester: PatchTester, tool: Tool) {
    this.#tester = tester;
    this.#tool = tool;
  }

  noteObstacles(obstacles: Map<Finding, string>): void {
    for (const [finding, obstacle] of obstacles) this.#notesOn(finding).obstacle ??= obstacle;
  }

  noteConflict(edit: Edit, { fixed, regression }: EditResult): void {
    if (!regression) return;
    for (const finding of fixed)
      this.#notesOn(finding).conflict ??= this.#conflict(finding, edit, regression);
  }

  noteChoice(edit: Edit, { fixed }: EditResult): void {
    for (const finding of fixed) this.#notesOn(finding).choice ??= edit;
  }

  async for(finding: Finding): Promise<string> {
    const { obstacle, conflict, choice } = this.#notesOn(finding);
    if (choice) {
      const patch = `The patch "${choice.title}" works for every chosen client, but it ${choice.effect} what is accepted, so it is applied only if you choose it.`;
      return conflict ? `${conflict} ${patch}` : patch;
    }
    if (conflict) return conflict;
    if (await this.#tester.isCausedByConverter(this.#tool, finding))
      return "The converter causes this, and no patch to the source avoids it: try `faithful`.";
    return (
      CAUSES[finding.cause].whyNoPatch ??
      obstacle ??
      "No equivalent schema avoids this, so only the author can fix it."
    );
  }

  #conflict({ client }: Finding, { title }: Edit, regression: Finding): string {
    const change = `if you ${lowerFirst(title)}`;
    if (!regression.client)
      return `The patch would cause a new problem: ${change}, ${lowerFirst(regression.message)}`;
    if (!client || client === regression.client)
      return `One problem would replace another: ${change}, ${regression.message}`;
    const format = regression.client === this.#tool.writtenFor ? ", which this file is written for," : "";
    return `${clientLabel(client)} and ${clientLabel(regression.client)}${format} have conflicting requirements: ${change}, ${regression.message}`;
  }

  #notesOn(finding: Finding): Notes {
    return getOrCreate(this.#notes, findingKey(finding), () => ({}));
  }
}
