import { type ReactNode, useState } from "react";
import { useStore } from "zustand";
import { closeDialog } from "../layout/dialogs.ts";
import { type Draft, describeDraft, draftStore } from "../state/drafts.ts";
import { openDraft } from "../state/open-case.ts";
import { discardDraft } from "../state/saving.ts";
import { Button, LinkButton } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Paged } from "../widgets/Paged.tsx";

export function DraftsDialog(): ReactNode {
  const drafts = useStore(draftStore);
  const [deleted, setDeleted] = useState<(() => Promise<unknown>)[]>([]);
  const remove = (draft: Draft): void =>
    void discardDraft(draft).then((undo) => setDeleted((all) => [undo, ...all]));
  const undo = (): void => {
    void deleted[0]?.();
    setDeleted(deleted.slice(1));
  };
  const open = (draft: Draft): void => {
    closeDialog();
    void openDraft(draft);
  };
  return (
    <Dialog
      title="Drafts"
      actions={deleted.length > 0 && <Button large label="Undo delete" onClick={undo} />}
    >
      <p className="hint">
        What you edited stays, in this browser only, until you delete it. Of the files that you only opened,
        the last five stay.
      </p>
      <Paged name="drafts" items={drafts}>
        {(draft) => (
          <>
            <span className="grow">
              <LinkButton label={draft.name || "Untitled"} onClick={() => open(draft)} />{" "}
              <span className="hint">{describeDraft(draft)}</span>
            </span>
            <Button label="Delete" aria-label={`Delete ${draft.name}`} onClick={() => remove(draft)} />
          </>
        )}
      </Paged>
    </Dialog>
  );
}
