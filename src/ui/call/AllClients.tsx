import type { ReactNode } from "react";
import { PAYLOAD_NOUNS } from "../../case/case.ts";
import { clientLabel, pin } from "../../engine/clients/ids.ts";
import { everyClient } from "../clients/names.ts";
import { blockersOfCall, type PayloadVerdict, useResults } from "../compute/results.ts";
import { useRequest } from "../compute/tasks.ts";
import { foreground } from "../compute/workers.ts";
import { useExampleDespiteList } from "../schema/stages.ts";
import { setSelection, useSelection } from "../state/case-store.ts";
import { statementOf } from "../verdict/outcome.ts";
import { LinkButton } from "../widgets/controls.tsx";
import { Badge, Message } from "../widgets/feedback.tsx";

/** The outcome of the call or result in every client. Selected clients come first, with failing ones on top. */
export default function AllClients(): ReactNode {
  const { tool, setup, analysis, call, clients } = useResults("tool", "setup", "analysis", "call", "clients");
  const { toolIndex, failures } = useResults("toolIndex", "failures");
  const findings = analysis.byTool[toolIndex] ?? [];
  const kind = PAYLOAD_NOUNS[useSelection("direction").direction];
  const { payload = "" } = call;
  const blockers = blockersOfCall(analysis, tool);
  const shownFinding = useExampleDespiteList();
  const params = tool &&
    setup && { tool, setup, shownFinding, blockers, failures, kind, payload, clients: everyClient(clients) };
  const { value } = useRequest(foreground, "send", analysis.complete && call.result && params);
  const rank = ({ client, outcome }: PayloadVerdict): number =>
    (clients.includes(client) ? 0 : 2) + Number(outcome === "delivered");
  const results = (value?.ok ? value.value : [])
    .toSorted((a, b) => rank(a) - rank(b))
    .map((result) => ({ ...result, ...statementOf(result, findings) }));
  return (
    <div className="all-clients">
      {call.result && !analysis.complete && (
        <p className="step-text">Checking whether another tool blocks this one…</p>
      )}
      <table aria-label={`This ${kind} in every client`}>
        <tbody>
          {results.map(({ client, tone, outcome, basis, source, message, finding }) => (
            <tr key={client}>
              <th scope="row">
                <LinkButton label={clientLabel(pin(client))} onClick={() => setSelection({ client })} />
              </th>
              <td>
                <Badge tone={tone}>{outcome}</Badge>
              </td>
              <td className="hint" title={source}>
                {basis}
              </td>
              <td>
                {tone !== "ok" && <Message text={(outcome === "delivered" && finding?.title) || message} />}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
