import type { ReactNode } from "react";
import { SaveSampleDialog } from "../call/SaveSampleDialog.tsx";
import { PasteDialog } from "../catalog/PasteDialog.tsx";
import { UrlDialog } from "../catalog/UrlDialog.tsx";
import { FixAllDialog } from "../fixes/FixAllDialog.tsx";
import { FixDialog } from "../fixes/FixDialog.tsx";
import { DraftsDialog } from "../header/DraftsDialog.tsx";
import { OptionsDialog } from "../header/OptionsDialog.tsx";
import { Button } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { Message } from "../widgets/feedback.tsx";
import { closeDialog, type DialogRequest } from "./dialogs.ts";

export default function DialogHost({ request }: { request: DialogRequest }): ReactNode {
  switch (request.kind) {
    case "options":
      return <OptionsDialog />;
    case "paste":
      return <PasteDialog />;
    case "url":
      return <UrlDialog />;
    case "drafts":
      return <DraftsDialog />;
    case "save-sample":
      return <SaveSampleDialog />;
    case "fix":
      return <FixDialog finding={request.finding} />;
    case "fix-all":
      return <FixAllDialog cause={request.cause} unsafe={request.unsafe} />;
    case "text":
      return <TextDialog {...request} />;
  }
}

/** A text area of megabytes stalls the page. */
const MAX_SHOWN_LENGTH = 200_000;

/** Shows a text, and what the user can do with it. */
function TextDialog({ title, reason, text, choices }: DialogRequest & { kind: "text" }): ReactNode {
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
