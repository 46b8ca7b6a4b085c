import type { ReactNode } from "react";
import { CLIENT_IDS, CLIENT_LABELS, type ClientId, DEFAULT_CLIENTS } from "../../engine/clients/ids.ts";
import { closeDialog } from "../layout/dialogs.ts";
import { select } from "../state/case-store.ts";
import { useWorkspace } from "../state/workspace.ts";
import { Checkbox } from "../widgets/Checkbox.tsx";
import { Dialog } from "../widgets/Dialog.tsx";

export function OptionsDialog(): ReactNode {
  const { clients, client, danglingRefs, oneOf, serverName } = useWorkspace().state;
  const choose = (id: ClientId, chosen: boolean): void => {
    const next = CLIENT_IDS.filter((each) => (each === id ? chosen : clients.includes(each)));
    const [first] = next;
    if (first) select({ clients: next, client: id === client && !chosen ? first : client });
  };
  const actions = (
    <>
      <button type="button" className="button" onClick={() => select({ clients: [...DEFAULT_CLIENTS] })}>
        Default clients
      </button>
      <button type="button" className="button primary" onClick={closeDialog}>
        Done
      </button>
    </>
  );
  return (
    <Dialog title="Options" onClose={closeDialog} actions={actions}>
      <fieldset>
        <legend>Clients that you care about</legend>
        <p className="hint">
          Findings, the overview and fixes are for these, and for the client of the call.
        </p>
        <div className="check-grid">
          {CLIENT_IDS.map((id) => (
            <Checkbox key={id} checked={clients.includes(id)} onChange={(checked) => choose(id, checked)}>
              {CLIENT_LABELS[id]}
            </Checkbox>
          ))}
        </div>
      </fieldset>
      <fieldset>
        <legend>Broken sources</legend>
        <Checkbox
          checked={danglingRefs === "any"}
          onChange={(checked) => select({ danglingRefs: checked ? "any" : "error" })}
        >
          Read a dangling <code>$ref</code> as “anything”
        </Checkbox>
        <Checkbox
          checked={oneOf === "any"}
          onChange={(checked) => select({ oneOf: checked ? "any" : "exact" })}
        >
          Read <code>oneOf</code> as <code>anyOf</code>
        </Checkbox>
      </fieldset>
      <label className="field">
        Server name
        <span className="hint">
          Clients put it before tool names, so it counts towards their length limits.
        </span>
        <input value={serverName} onChange={(event) => select({ serverName: event.target.value })} />
      </label>
    </Dialog>
  );
}
