import { messageOf } from "../../engine/errors.ts";
import type { ToolEntry } from "../../runtime/messages.ts";
import { foreground, WHOLE_CATALOG } from "../compute/workers.ts";
import { currentCase, edit } from "../state/case-store.ts";
import { notify } from "../state/notices.ts";
import { Store } from "../state/store.ts";

const MOST_UNDOS = 20;

export const undoStore = new Store<{ before: string; after: string }[]>([]);

/** Writes changed tools into the catalog's text. Gives the new text, or null after saying what went wrong. */
export async function applyFixes(
  changed: [index: number, tool: ToolEntry][],
  summary: string,
): Promise<string | null> {
  const before = currentCase().state.catalog;
  try {
    const after = await foreground.request("rewrite", { text: before, changed }, WHOLE_CATALOG);
    undoStore.set([...undoStore.get().slice(1 - MOST_UNDOS), { before, after }]);
    edit({ catalog: after });
    notify({ topic: "fix", tone: "done", message: summary, action: { label: "Undo", run: undoFix } });
    return after;
  } catch (error) {
    notify({ topic: "fix", tone: "error", message: `The catalog was left as it is. ${messageOf(error)}` });
    return null;
  }
}

/** Declines once the catalog has been edited further, since that would take the edits with it. */
export function undoFix(): void {
  const last = undoStore.get().at(-1);
  if (last?.after !== currentCase().state.catalog) {
    notify({
      topic: "fix",
      tone: "warning",
      message: "The fix was not undone, since that would also undo your edits after it.",
    });
    return;
  }
  undoStore.set(undoStore.get().slice(0, -1));
  edit({ catalog: last.before });
  notify({ topic: "fix", tone: "done", message: "The fix was undone." });
}
