import type { ReactNode } from "react";
import { closeDialog } from "../layout/dialogs.ts";
import { useRemembered } from "../state/memory.ts";
import { Button } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";
import { openText } from "./pasted-text.ts";

export function PasteDialog(): ReactNode {
  const [text, setText] = useRemembered("pasted text", "");
  const handleOpen = (): void => {
    closeDialog();
    void openText(text).then((isOpen) => isOpen === true && setText(""));
  };
  const actions = <Button large primary label="Open" disabled={text.trim() === ""} onClick={handleOpen} />;
  return (
    <Dialog title="Paste a catalog" actions={actions}>
      <label className="field">
        JSON, YAML or TypeScript
        <span className="hint">
          A <code>tools/list</code> result, an OpenAI, Anthropic or Gemini tool list, one tool, or a bare
          schema. A server's code opens in Own code. It stays in your browser.
        </span>
        <textarea
          data-autofocus
          rows={12}
          spellCheck={false}
          value={text}
          onChange={(event) => setText(event.target.value)}
        />
      </label>
    </Dialog>
  );
}
