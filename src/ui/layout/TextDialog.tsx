import type { ReactNode } from "react";
import { Button } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Message } from "../widgets/feedback.tsx";
import { closeDialog, type DialogRequest } from "./dialogs.ts";

/** A text area of megabytes stalls the page. */
const MAX_SHOWN_LENGTH = 200_000;

/** Shows a text, and what the user can do with it. */
export function TextDialog({ title, reason, text, choices }: DialogRequest & { kind: "text" }): ReactNode {
  const actions = choices?.map(([label, run], index) => {
    const choose = (): void => {
      closeDialog();
      run();
    };
    return <Button key={index} large label={label} onClick={choose} />;
  });
  return (
    <Dialog title={title} actions={actions}>
      <Message as="p" text={reason} />
      {text.length <= MAX_SHOWN_LENGTH && (
        <textarea
          data-autofocus={choices ? undefined : true}
          readOnly
          rows={6}
          aria-label="The text"
          value={text}
          onFocus={({ target }) => choices || target.select()}
        />
      )}
    </Dialog>
  );
}
