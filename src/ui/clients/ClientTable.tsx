import { type ReactNode, useMemo, useState } from "react";
import {
  ALL_CLIENTS,
  CLIENT_IDS,
  type ClientId,
  clientLabel,
  clientNames,
  DEFAULT_CLIENTS,
  descriptorOf,
  isClient,
  pinnedVersion,
  productOf,
} from "../../engine/clients/ids.ts";
import type { ToolReport } from "../../engine/findings/types.ts";
import { groupBy } from "../../engine/lists.ts";
import { type CheckReport, checkReport } from "../../engine/report/check-report.ts";
import { listClients } from "../../engine/report/impact.ts";
import { USABILITY_LABELS, type UsabilityLevel, worstCause } from "../../engine/report/usability.ts";
import { check } from "../../engine/run/check.ts";
import type { WholeReport } from "../../engine/run/runner.ts";
import { useResults } from "../compute/results.ts";
import { useRun } from "../compute/tasks.ts";
import { background } from "../compute/workers.ts";
import { useOmitted } from "../layout/scope.ts";
import { currentSelection, setSelection, useSelection } from "../state/case-store.ts";
import { Button, Checkbox } from "../widgets/controls.tsx";
import { Message, ToneIcon } from "../widgets/feedback.tsx";
import { everyClient, groupClients, variantLabel } from "./names.ts";
import "./clients.css";

/** The chosen clients with their states. While the user chooses, it lists every client. */
export function ClientTable({ report }: { report: CheckReport | undefined }): ReactNode {
  const { clients } = useResults("clients");
  const [isChoosing, setChoosing] = useState(false);
  const others = useOtherClients(report !== undefined);
  const stateFor = (id: ClientId): ClientState => stateOf(id, clients.includes(id) ? report : others);
  const groups = isChoosing
    ? groupClients(everyClient(clients))
    : [{ title: "Chosen clients", clients: report?.usability.flatMap((row) => row.clients) ?? clients }];
  // Healthy servers fail the opt-in modes.
  const broken = CLIENT_IDS.filter(
    (id) => !descriptorOf(id).isOptIn && ["unusable", "partly"].includes(stateOf(id, others).level ?? ""),
  );
  return (
    <div
      className="client-table"
      data-testid="client-table"
      data-is-choosing={isChoosing}
      aria-busy={!others}
    >
      {groups.map(({ title, clients: ids }) => (
        <table key={title}>
          <caption className={isChoosing ? undefined : "visually-hidden"}>{title}</caption>
          <Products clients={ids} stateFor={stateFor} isChoosing={isChoosing} />
        </table>
      ))}
      <div className="client-actions">
        <Button
          primary={isChoosing}
          label={isChoosing ? "Done" : "Choose clients"}
          onClick={() => setChoosing(!isChoosing)}
        />
        {isChoosing && <Button label="Default clients" onClick={() => chooseClients(DEFAULT_CLIENTS)} />}
        {isChoosing && <Button label="All but opt-in modes" onClick={() => chooseClients(ALL_CLIENTS)} />}
        {report && !others && <p className="hint">Checking the clients that are not chosen…</p>}
        {broken.length > 0 && <p className="hint">Not chosen, but with errors: {listClients(broken)}.</p>}
      </div>
    </div>
  );
}

/** The report for the clients that are not chosen. They are checked after the chosen ones, only for this table. */
function useOtherClients(isReady: boolean): CheckReport | undefined {
  const { catalog, setup, clients: chosen, tools } = useResults("catalog", "setup", "clients", "tools");
  const clients = useMemo(() => CLIENT_IDS.filter((id) => !chosen.includes(id)), [chosen]);
  const request = isReady && catalog.summary && setup && { catalog: catalog.summary, setup, clients };
  const { whole } = useRun<ToolReport, WholeReport>(
    (watch) => (request ? check(background, { ...request, skipsAdvice: true }, watch) : null),
    [isReady, catalog, setup, clients],
  );
  const omitted = useOmitted();
  return useMemo(() => whole && checkReport({ ...whole, tools, ...omitted }), [whole, tools, omitted]);
}

const TONES = {
  unusable: "error",
  partly: "error",
  unknown: "neutral",
  risky: "warning",
  usable: "ok",
} as const;

/** Chooses the clients, unless there are none. A tool then opens on one of them. */
function chooseClients(clients: readonly ClientId[]): void {
  const { client } = currentSelection();
  const first = clients.find(isClient) ?? clients[0];
  if (first) setSelection({ clients: [...clients], client: clients.includes(client) ? client : first });
}

interface Props {
  clients: ClientId[];
  stateFor(client: ClientId): ClientState;
  isChoosing: boolean;
}

/** Variants of a product share a row if they are in the same state. While the user chooses, each is beneath its product. */
function Products({ clients, stateFor, isChoosing }: Props): ReactNode {
  const { clients: chosen } = useResults("clients");
  const { clients: ticked } = useSelection("clients");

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

  if (!isChoosing) {
    // A product with a pinned version has a row for each range of versions.
    const ranged = new Set(clients.filter(pinnedVersion).map(productOf));
    const nameOf = (id: ClientId): string =>
      ranged.has(productOf(id)) ? `${productOf(id)} ${variantLabel(id)}` : productOf(id);
    // The report's order stays, except for the specification, which has a level of its own.
    const rank = (id: ClientId): number =>
      Object.keys(USABILITY_LABELS).indexOf(stateFor(id).level ?? "usable");
    const ordered = clients.toSorted((a, b) => rank(a) - rank(b));
    return [...groupBy(ordered, (id) => nameOf(id) + JSON.stringify(stateFor(id))).values()].map((ids) => (
      <tbody key={ids[0]}>
        {row(ids[0], ranged.has(productOf(ids[0])) ? nameOf(ids[0]) : clientNames(ids, clients).join())}
      </tbody>
    ));
  }
  return [...groupBy(clients, productOf)].map(([product, ids]) => {
    if (ids.length === 1) return <tbody key={product}>{row(ids[0], clientLabel(ids[0]))}</tbody>;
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

/** How far a client can use the server. It has no level until it is checked. */
interface ClientState {
  level?: UsabilityLevel;
  label: string;
  reason?: string;
  /** The title of the cause that harms it most. */
  cause?: string;
}

function stateOf(client: ClientId, report: CheckReport | undefined): ClientState {
  const { level, reason } = report?.usability.find(({ clients }) => clients.includes(client)) ?? {};
  if (!report || !level) return { label: "Not checked yet" };
  const { conformance, causes, findings } = report;
  if (client === "spec" && conformance) return { level: conformance.level, label: conformance.text };
  const label = USABILITY_LABELS[level];
  if (level === "usable") return { level, label, reason: descriptorOf(client).caveat };
  const worst = worstCause(findings, client);
  return { level, label, reason, cause: causes.find(({ id }) => id === worst)?.title };
}
