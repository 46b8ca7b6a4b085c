import { type ReactNode, useId, useState } from "react";
import { closeDialog } from "../layout/dialogs.ts";
import { edit } from "../state/case-store.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Dialog } from "../widgets/Dialog.tsx";

export function SaveSampleDialog(): ReactNode {
  const { state, tool, call } = useWorkspace();
  const [typed, setTyped] = useState("");
  const formId = useId();
  const name = typed.trim();
  const others = state.samples.filter((sample) => sample.tool !== tool?.name || sample.name !== name);
  const save = (): void => {
    if (tool) edit({ samples: [...others, { tool: tool.name, name, payload: call.payload ?? "{}" }] });
    closeDialog();
  };
  const actions = (
    <button type="submit" form={formId} className="button primary" disabled={name === ""}>
      {others.length < state.samples.length ? "Replace" : "Save"}
    </button>
  );
  return (
    <Dialog title="Save this call as a sample" onClose={closeDialog} actions={actions}>
      <form
        id={formId}
        onSubmit={(event) => {
          event.preventDefault();
          save();
        }}
      >
        <label className="field">
          Name
          <span className="hint">Your samples travel in the links that you share.</span>
          <input data-autofocus value={typed} onChange={(event) => setTyped(event.target.value)} />
        </label>
      </form>
    </Dialog>
  );
}
