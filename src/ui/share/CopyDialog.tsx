import type { ReactNode } from "react";
import { closeDialog, type DialogRequest } from "../layout/dialogs.ts";
import { Button } from "../widgets/buttons.tsx";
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
      <Button large label="Copy anyway" onClick={copyAnyway} />
      <Button large primary label="Download as a file" onClick={download} />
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
