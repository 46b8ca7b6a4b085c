import type { ReactNode } from "react";
import {
  type ClientId,
  clientLabel,
  clientNames,
  descriptorOf,
  isClient,
  pinnedVersion,
  productOf,
} from "../../engine/clients/ids.ts";
import { groupBy } from "../../engine/lists.ts";
import { useResults } from "../compute/results.ts";
import { currentSelection, setSelection, useSelection } from "../state/case-store.ts";
import { Checkbox } from "../widgets/controls.tsx";
import { Message, ToneIcon } from "../widgets/feedback.tsx";
import type { ClientState } from "./client-state.ts";
import { everyClient, variantLabel } from "./names.ts";

/** Worst first. */
const TONES = {
  unusable: "error",
  partly: "error",
  unknown: "neutral",
  risky: "warning",
  usable: "ok",
} as const;

/** Chooses the clients, unless there are none. A tool then opens on one of them. */
export function chooseClients(clients: readonly ClientId[]): void {
  const { client } = currentSelection();
  const first = clients.find(isClient) ?? clients[0];
  if (first) setSelection({ clients: [...clients], client: clients.includes(client) ? client : first });
}

interface Props {
  clients: ClientId[];
  stateFor(client: ClientId): ClientState;
  isChoosing: boolean;
}

/** A row for each product, worst first, with variants that differ beneath it. While the user chooses, no row moves. */
export function Products({ clients, stateFor, isChoosing }: Props): ReactNode {
  const { clients: chosen } = useResults("clients");
  const { clients: ticked } = useSelection("clients");
  const rank = (id: ClientId): number => Object.keys(TONES).indexOf(stateFor(id).level ?? "usable");
  const ordered = isChoosing ? clients : clients.toSorted((a, b) => rank(a) - rank(b));

  const row = (id: ClientId, name: string): ReactNode => {
    const { level, label, reason, cause = "" } = stateFor(id);
    const { isFromReports, isOptIn } = descriptorOf(id);
    const tone = level === "usable" && isFromReports ? "neutral" : level ? TONES[level] : "waiting";
    const isImplied = chosen.includes(id) && !ticked.includes(id);
    const whyImplied = pinnedVersion(id) ? "for this example" : "this list's own format";
    const tag = isImplied ? whyImplied : isOptIn ? "opt-in" : isFromReports && "from users' reports";
    const set = (isOn: boolean): void =>
      chooseClients(everyClient(chosen).filter((each) => (each === id ? isOn : chosen.includes(each))));
    return (
      <tr key={id} data-level={level} data-tone={tone}>
        <th scope="row">
          {isChoosing ? (
            <Checkbox
              label={clientLabel(id)}
              checked={chosen.includes(id)}
              disabled={isImplied}
              onChange={set}
            >
              {name}
            </Checkbox>
          ) : (
            name
          )}{" "}
          {tag && <span className="hint">{tag}</span>}
        </th>
        <td className="client-state">
          <ToneIcon tone={tone} />
          <span>{label}</span>
        </td>
        <td className="client-reason">
          {reason} <Message as="span" text={cause} />
        </td>
      </tr>
    );
  };

  return [...groupBy(ordered, productOf)].map(([product, ids]) => {
    const states = groupBy(ids, (id) => (isChoosing ? id : JSON.stringify(stateFor(id))));
    if (states.size === 1 && !ids.some(pinnedVersion))
      return <tbody key={product}>{row(ids[0], clientNames(ids).join())}</tbody>;
    return (
      <tbody key={product} className="client-variants">
        <tr>
          <th scope="rowgroup">{product}</th>
        </tr>
        {ids.map((id) => row(id, variantLabel(id)))}
      </tbody>
    );
  });
}
