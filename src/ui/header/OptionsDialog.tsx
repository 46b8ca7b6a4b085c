import type { ReactNode } from "react";
import { BLANK_CASE } from "../../case/case.ts";
import { CLIENT_IDS, CLIENT_LABELS, type ClientId, DEFAULT_CLIENTS } from "../../engine/clients/ids.ts";
import { closeDialog } from "../layout/dialogs.ts";
import { look, usePlace } from "../state/case-store.ts";
import { Checkbox } from "../widgets/Checkbox.tsx";
import { Dialog } from "../widgets/Dialog.tsx";

export function OptionsDialog(): ReactNode {
  const { clients, client, danglingRefs, oneOf, serverName } = usePlace(
    "clients",
    "client",
    "danglingRefs",
    "oneOf",
    "serverName",
  );
  const choose = (id: ClientId, chosen: boolean): void => {
    const next = CLIENT_IDS.filter((each) => (each === id ? chosen : clients.includes(each)));
    const [first] = next;
    if (first) look({ clients: next, client: id === client && !chosen ? first : client });
  };
  const actions = (
    <>
      <button
        type="button"
        className="button"
        onClick={() =>
          look({
            clients: [...DEFAULT_CLIENTS],
            client: DEFAULT_CLIENTS.includes(client) ? client : BLANK_CASE.client,
          })
        }
      >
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
          onChange={(checked) => look({ danglingRefs: checked ? "any" : "error" })}
        >
          Read a dangling <code>$ref</code> as “anything”
        </Checkbox>
        <Checkbox
          checked={oneOf === "any"}
          onChange={(checked) => look({ oneOf: checked ? "any" : "exact" })}
        >
          Read <code>oneOf</code> as <code>anyOf</code>
        </Checkbox>
      </fieldset>
      <label className="field">
        Server name
        <span className="hint">
          Clients put it before tool names, so it counts towards their length limits.
        </span>
        <input value={serverName} onChange={(event) => look({ serverName: event.target.value })} />
      </label>
    </Dialog>
  );
}
