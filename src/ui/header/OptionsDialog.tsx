import type { ReactNode } from "react";
import { closeDialog } from "../layout/dialogs.ts";
import { setSelection, useSelection } from "../state/case-store.ts";
import { Button, Checkbox } from "../widgets/controls.tsx";
import { Dialog } from "../widgets/Dialog.tsx";

export function OptionsDialog(): ReactNode {
  const { danglingRefs, oneOf, serverName } = useSelection("danglingRefs", "oneOf", "serverName");
  const actions = <Button large primary label="Done" onClick={closeDialog} />;
  return (
    <Dialog title="Options" actions={actions}>
      <fieldset>
        <legend>Broken sources</legend>
        <Checkbox
          checked={danglingRefs === "any"}
          onChange={(checked) => setSelection({ danglingRefs: checked ? "any" : "error" })}
        >
          Read a dangling <code>$ref</code> as “anything”
        </Checkbox>
        <Checkbox
          checked={oneOf === "any"}
          onChange={(checked) => setSelection({ oneOf: checked ? "any" : "exact" })}
        >
          Read <code>oneOf</code> as <code>anyOf</code>
        </Checkbox>
      </fieldset>
      <label className="field">
        Server name
        <span className="hint">
          Clients put it before tool names, so it counts towards their length limits.
        </span>
        <input value={serverName} onChange={(event) => setSelection({ serverName: event.target.value })} />
      </label>
    </Dialog>
  );
}
