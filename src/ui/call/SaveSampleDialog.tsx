import { type ReactNode, type SyntheticEvent, useId, useState } from "react";
import { isSampleOf, PAYLOAD_NOUNS } from "../../case/case.ts";
import { useResults } from "../compute/results.ts";
import { closeDialog } from "../layout/dialogs.ts";
import { saveSample } from "../state/calls.ts";
import { useSelection, useWork } from "../state/case-store.ts";
import { Button } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";

export function SaveSampleDialog(): ReactNode {
  const { tool, call } = useResults("tool", "call");
  const { samples } = useWork("samples");
  const { direction } = useSelection("direction");
  const [typed, setTyped] = useState("");
  const formId = useId();
  const name = typed.trim();
  const isTaken = samples.some((sample) => isSampleOf(sample, tool?.name, direction) && sample.name === name);
  const save = (event: SyntheticEvent): void => {
    event.preventDefault();
    if (tool) saveSample(tool.name, name, call.payload ?? "{}");
    closeDialog();
  };
  const label = isTaken ? "Replace" : "Save";
  const actions = <Button large primary label={label} type="submit" form={formId} disabled={name === ""} />;
  return (
    <Dialog title={`Save this ${PAYLOAD_NOUNS[direction]} as a sample`} actions={actions}>
      <form id={formId} onSubmit={save}>
        <label className="field">
          Name
          <span className="hint">Your samples travel in the links that you share, unless a log is open.</span>
          <input data-autofocus value={typed} onChange={(event) => setTyped(event.target.value)} />
        </label>
      </form>
    </Dialog>
  );
}
