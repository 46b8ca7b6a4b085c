import type { ReactNode } from "react";
import { closeDialog, type DialogRequest } from "../layout/dialogs.ts";
import { Dialog } from "../widgets/Dialog.tsx";
import { copyText } from "./copy.ts";

/** A text area of megabytes stalls the page. */
const MAX_SHOWN_LENGTH = 200_000;

export function CopyDialog({ title, reason, text, download }: DialogRequest & { kind: "copy" }): ReactNode {
  const copyAnyway = (): void => {
    closeDialog();
    void copyText("It", text);
  };
  const actions = download && (
    <>
      <button type="button" className="button" onClick={copyAnyway}>
        Copy anyway
      </button>
      <button type="button" className="button primary" onClick={download}>
        Download as a file
      </button>
    </>
  );
  return (
    <Dialog title={title} actions={actions}>
      <p>{reason}</p>
      {!download && text.length <= MAX_SHOWN_LENGTH && (
        <textarea
          data-autofocus
          readOnly
          rows={8}
          aria-label="Text to copy"
          value={text}
          onFocus={(event) => event.target.select()}
        />
      )}
    </Dialog>
  );
}
