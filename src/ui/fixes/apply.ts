import { createStore } from "zustand";
import type { CauseId } from "../../engine/causes/index.ts";
import { messageOf } from "../../engine/errors.ts";
import type { Finding } from "../../engine/findings/types.ts";
import { withChange } from "../../engine/fixes/edits.ts";
import { shownChange } from "../../engine/report/advice.ts";
import { fromEntry, toEntry } from "../../runtime/entries.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { currentResults } from "../compute/results.ts";
import { foreground, WHOLE_CATALOG } from "../compute/workers.ts";
import { currentWork, editWork } from "../state/case-store.ts";
import { notify } from "../state/notices.ts";
import { indexOfFinding } from "../state/reproductions.ts";

export type Changed = [index: number, tool: ToolEntry][];

const MAX_UNDOS = 20;

export const undoStore = createStore<{ before: string; after: string }[]>(() => []);

/** Writes changed tools into the catalog's text. Returns the new text, or shows an error and returns null. */
export async function applyFixes(changed: Changed, summary: string, cause?: CauseId): Promise<string | null> {
  const before = currentWork().catalog;
  try {
    const after = await foreground.request("rewrite", { text: before, changed, cause }, WHOLE_CATALOG);
    if (currentWork().catalog !== before) throw new Error("Its text changed while the fix was being made.");
    undoStore.setState([...undoStore.getState().slice(1 - MAX_UNDOS), { before, after }], true);
    editWork({ catalog: after });
    notify({ topic: "fix", tone: "done", message: summary, action: { label: "Undo", run: undoFix } });
    return after;
  } catch (error) {
    notify({ topic: "fix", tone: "error", message: `The catalog was left as it is. ${messageOf(error)}` });
    return null;
  }
}

/** Applies the change that a finding's advice shows. */
export function applyFinding(finding: Finding): void {
  const [index, change] = [indexOfFinding(finding), shownChange(finding)];
  const tool = currentResults().tools[index];
  if (!tool || !change) return;
  const fixed = toEntry(withChange(fromEntry(tool), change));
  void applyFixes([[index, fixed]], `Fixed \`${fixed.name}\`.`, finding.cause);
}

/** Undoes the last fix, unless the catalog was edited after it: those edits would be lost. */
export function undoFix(): void {
  const last = undoStore.getState().at(-1);
  if (last?.after !== currentWork().catalog) {
    const message = "The fix was not undone, since that would also undo your edits after it.";
    notify({ topic: "fix", tone: "warning", message });
    return;
  }
  undoStore.setState(undoStore.getState().slice(0, -1), true);
  editWork({ catalog: last.before });
  notify({ topic: "fix", tone: "done", message: "The fix was undone." });
}
