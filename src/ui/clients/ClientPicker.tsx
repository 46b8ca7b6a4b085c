import { type ReactNode, useState } from "react";
import {
  ALL_CLIENTS,
  type ClientId,
  clientLabel,
  DEFAULT_CLIENTS,
  productOf,
} from "../../engine/clients/ids.ts";
import { variantOf } from "../../engine/clients/labels.ts";
import { groupBy } from "../../engine/lists.ts";
import { useResults } from "../compute/results.ts";
import { currentSelection, setSelection } from "../state/case-store.ts";
import { Button, LinkButton } from "../widgets/buttons.tsx";
import { Checkbox, SearchField } from "../widgets/inputs.tsx";
import { everyClient, groupClients } from "./names.ts";
import "./clients.css";

/** Selects the clients to check, unless the list is empty. The call switches to one of them if needed. */
function choose(clients: readonly ClientId[]): void {
  const { client } = currentSelection();
  const first = clients.find((id) => id === "claude-code") ?? clients[0];
  if (first) setSelection({ clients: [...clients], client: clients.includes(client) ? client : first });
}

export function ClientPicker(): ReactNode {
  const { clients } = useResults("clients");
  const [query, setQuery] = useState("");
  const groups = groupClients(everyClient(clients), query);
  const set = (ids: ClientId[], isChosen: boolean): void =>
    choose(everyClient(clients).filter((id) => (ids.includes(id) ? isChosen : clients.includes(id))));
  const checkbox = (id: ClientId, text: string): ReactNode => (
    <Checkbox
      key={id}
      label={clientLabel(id)}
      checked={clients.includes(id)}
      onChange={(on) => set([id], on)}
    >
      {text}
    </Checkbox>
  );
  return (
    <section className="client-picker" aria-label="Clients">
      <div>
        <h3>Clients that you care about</h3>
        <p className="hint">The summary, the overview and fixes are for these.</p>
      </div>
      <div className="actions">
        <SearchField label="Search clients" value={query} onChange={setQuery} />
        <Button large label="Default clients" onClick={() => choose(DEFAULT_CLIENTS)} />
        <Button large label="All but opt-in modes" onClick={() => choose(ALL_CLIENTS)} />
      </div>
      {groups.length === 0 && <p className="hint">No client has that in its name.</p>}
      {groups.map(({ title, clients: ids }) => {
        const hasAll = ids.every((id) => clients.includes(id));
        return (
          <fieldset key={title} aria-label={title}>
            <div className="client-kind">
              <strong>{title}</strong>
              <LinkButton label={hasAll ? "Choose none" : "Choose all"} onClick={() => set(ids, !hasAll)} />
            </div>
            <div className="check-grid">
              {[...groupBy(ids, productOf)]
                .sort(([, a], [, b]) => a.length - b.length)
                .map(([product, variants]) =>
                  variants.length === 1 ? (
                    checkbox(variants[0], clientLabel(variants[0]))
                  ) : (
                    <div key={product} className="client-product">
                      <span>{product}</span>
                      {variants.map((id) => checkbox(id, variantOf(id)))}
                    </div>
                  ),
                )}
            </div>
          </fieldset>
        );
      })}
    </section>
  );
}
