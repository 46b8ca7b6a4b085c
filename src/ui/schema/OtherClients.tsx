import type { ReactNode } from "react";
import { clientLabel } from "../../engine/clients/ids.ts";
import { useResults } from "../compute/results.ts";
import { useTask } from "../compute/useTask.ts";
import { background } from "../compute/workers.ts";
import { setSelection, useSelection } from "../state/case-store.ts";
import { ToneIcon } from "../widgets/Tone.tsx";

/** Shown in place of an empty diff. It offers the clients that do change the schema. */
export function OtherClients(): ReactNode {
  const { tool, setup, clients, hasFirstVerdict } = useResults("tool", "setup", "clients", "hasFirstVerdict");
  const { direction } = useSelection("direction");
  const { value, pending } = useTask(
    (signal) =>
      hasFirstVerdict && tool && setup && direction === "input"
        ? background.request("clientChanges", { tool, setup, clients }, { signal })
        : null,
    [hasFirstVerdict, tool, setup, clients, direction],
  );
  const changes = pending ? undefined : value;
  return (
    <div className="changes other-clients" data-testid="changes">
      <p className="hint">
        The two schemas are identical.{" "}
        {changes &&
          (changes.length > 0 ? "These clients change it:" : "None of the chosen clients changes it.")}
      </p>
      {changes?.map(({ client, isBlocked }) => (
        <button
          key={client}
          type="button"
          className="button small"
          onClick={() => setSelection({ client, stages: ["source", "model"] })}
        >
          {isBlocked && <ToneIcon tone="error" />}
          {clientLabel(client)}
          {isBlocked && " rejects it"}
        </button>
      ))}
    </div>
  );
}
