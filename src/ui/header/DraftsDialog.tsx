import type { ReactNode } from "react";
import { useStore } from "zustand";
import { closeDialog } from "../layout/dialogs.ts";
import { type Draft, describeDraft, draftStore } from "../state/drafts.ts";
import { openDraft } from "../state/open-case.ts";
import { discardDraft } from "../state/saving.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { Paged } from "../widgets/Paged.tsx";

export function DraftsDialog(): ReactNode {
  const drafts = useStore(draftStore);
  const open = (draft: Draft): void => {
    closeDialog();
    void openDraft(draft);
  };
  return (
    <Dialog title="Drafts">
      <p className="hint">
        What you edited stays, in this browser only, until you delete it. Of the files that you only opened,
        the last five stay.
      </p>
      <Paged name="drafts" items={drafts}>
        {(draft) => (
          <>
            <span className="grow">
              <button type="button" className="link-button" onClick={() => open(draft)}>
                {draft.name || "Untitled"}
              </button>{" "}
              <span className="hint">{describeDraft(draft)}</span>
            </span>
            <button
              type="button"
              className="button small"
              aria-label={`Delete ${draft.name}`}
              onClick={() => void discardDraft(draft.id)}
            >
              Delete
            </button>
          </>
        )}
      </Paged>
    </Dialog>
  );
}
