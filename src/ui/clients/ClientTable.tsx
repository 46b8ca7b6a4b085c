import { type ReactNode, useMemo, useState } from "react";
import {
  ALL_CLIENTS,
  CLIENT_IDS,
  type ClientId,
  DEFAULT_CLIENTS,
  descriptorOf,
} from "../../engine/clients/ids.ts";
import type { ToolReport } from "../../engine/findings/types.ts";
import { type CheckReport, checkReport } from "../../engine/report/check-report.ts";
import { listClients } from "../../engine/report/impact.ts";
import { check } from "../../engine/run/check.ts";
import type { WholeReport } from "../../engine/run/runner.ts";
import { useResults } from "../compute/results.ts";
import { useRun } from "../compute/tasks.ts";
import { background } from "../compute/workers.ts";
import { useOmittedTools } from "../layout/scope.ts";
import { Button } from "../widgets/controls.tsx";
import { type ClientState, stateOf } from "./client-state.ts";
import { everyClient, groupClients } from "./names.ts";
import { chooseClients, Products } from "./Products.tsx";
import "./clients.css";

/** The chosen clients with their states. While the user chooses, it lists every client. */
export function ClientTable({ report }: { report: CheckReport | undefined }): ReactNode {
  const { clients } = useResults("clients");
  const [isChoosing, setChoosing] = useState(false);
  const others = useOtherClients(report !== undefined);
  const stateFor = (id: ClientId): ClientState => stateOf(id, clients.includes(id) ? report : others);
  const groups = isChoosing ? groupClients(everyClient(clients)) : [{ title: "Chosen clients", clients }];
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
  const omittedTools = useOmittedTools();
  return useMemo(() => whole && checkReport({ ...whole, tools, omittedTools }), [whole, tools, omittedTools]);
}
