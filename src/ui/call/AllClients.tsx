import type { ReactNode } from "react";
import { CLIENT_IDS, CLIENT_LABELS } from "../../engine/clients/ids.ts";
import { useCalls } from "../compute/useCall.ts";
import { select } from "../state/case-store.ts";
import { useWorkspace } from "../state/workspace.ts";
import { CERTAINTY_NOTES, toneOf } from "../verdict/outcome.ts";
import { Message } from "../widgets/Message.tsx";
import { Badge } from "../widgets/Tone.tsx";

/** The call through every client at once, the chosen ones first. */
export function AllClients({ onChoose }: { onChoose(): void }): ReactNode {
  const { tool, setup, analysis, call, clients } = useWorkspace();
  const { value } = useCalls({ tool, setup, blockers: analysis.blockers }, CLIENT_IDS, call.payload);
  const isOther = (client: (typeof clients)[number]): number => Number(!clients.includes(client));
  const results = value?.ok ? value.value.toSorted((a, b) => isOther(a.client) - isOther(b.client)) : [];
  return (
    <div className="all-clients">
      <table aria-label="This call in every client">
        <tbody>
          {results.map((result) => (
            <tr key={result.client}>
              <th scope="row">
                <button
                  type="button"
                  className="link-button"
                  onClick={() => {
                    select({ client: result.client });
                    onChoose();
                  }}
                >
                  {CLIENT_LABELS[result.client]}
                </button>
              </th>
              <td>
                <Badge tone={toneOf(result)}>{result.outcome}</Badge>
              </td>
              <td className="hint" title={CERTAINTY_NOTES[result.certainty]}>
                {result.certainty}
              </td>
              <td>{result.outcome !== "delivered" && <Message text={result.message} />}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
