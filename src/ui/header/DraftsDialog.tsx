import { type ReactNode, useState } from "react";
import { closeDialog } from "../layout/dialogs.ts";
import { deleteDraft, listDrafts } from "../state/drafts.ts";
import { Dialog } from "../widgets/Dialog.tsx";

export function DraftsDialog(): ReactNode {
  const [drafts, setDrafts] = useState(listDrafts);
  const remove = (id: string): void => {
    deleteDraft(id);
    setDrafts(listDrafts());
  };
  return (
    <Dialog title="Drafts" onClose={closeDialog}>
      <p className="hint">The ten cases that you edited last are kept, in this browser only.</p>
      <ul className="rows">
        {drafts.map(({ id, name, savedAt }) => (
          <li key={id}>
            <span className="grow">
              {name || "Untitled"} <span className="hint">{new Date(savedAt).toLocaleString()}</span>
            </span>
            <button
              type="button"
              className="button small"
              aria-label={`Delete ${name}`}
              onClick={() => remove(id)}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
