import { type ReactNode, useCallback, useMemo } from "react";
import { CLIENT_IDS, type ClientId } from "../../engine/clients/ids.ts";
import { type Cause, groupCauses } from "../../engine/findings/causes.ts";
import type { Finding, ToolReport } from "../../engine/findings/types.ts";
import { uncheckedTools, usabilityOf, verdictOf } from "../../engine/findings/usability.ts";
import { check } from "../../engine/run/check.ts";
import type { WholeReport } from "../../engine/run/runner.ts";
import { count, lowerFirst } from "../../engine/text.ts";
import { clientNames, groupClients } from "../clients/names.ts";
import { useResults } from "../compute/results.ts";
import { useRun } from "../compute/useRun.ts";
import { background } from "../compute/workers.ts";
import { look } from "../state/case-store.ts";
import { ToneIcon } from "../widgets/Tone.tsx";
import { Fold } from "./Fold.tsx";

/** The clients that were not chosen, and what they would add. They are checked for as long as this is on screen. */
export function OtherClients({ known }: { known: Cause[] }): ReactNode {
  const { catalog, setup, clients } = useResults("catalog", "setup", "clients");
  const { summary } = catalog;
  const others = useMemo(() => CLIENT_IDS.filter((id) => !clients.includes(id)), [clients]);
  const { whole, error } = useRun<ToolReport, WholeReport>(
    useCallback(
      (watch) =>
        summary && setup && others.length > 0
          ? check(background, { catalog: summary, setup, clients: others }, watch)
          : null,
      [summary, setup, others],
    ),
  );
  const addition = useMemo(() => whole && additionOf(whole.findings, others, known), [whole, others, known]);
  if (others.length === 0) return null;
  return (
    <div data-testid="other-clients" aria-busy={!whole && !error}>
      <dt data-tone="waiting">
        <ToneIcon tone="waiting" />
        Not checked
      </dt>
      <dd className="standing-reason">
        <Fold name="summary others" title={count(others.length, "other client")}>
          <ul>
            {groupClients(others).map(({ title, clients: ids }) => (
              <li key={title}>
                <strong>{title}:</strong> {clientNames(ids).join(", ")}
              </li>
            ))}
          </ul>
        </Fold>
        <p>
          {addition ?? (error ? `A trial of them failed. ${error}` : "Trying what they would add…")}{" "}
          <button type="button" className="link-button" onClick={() => look({ clients: CLIENT_IDS })}>
            Add them
          </button>
        </p>
      </dd>
    </div>
  );
}

function additionOf(findings: Finding[], others: ClientId[], known: Cause[]): string {
  const isKnown = ({ id }: Cause): boolean =>
    known.some((cause) => cause.id === id && cause.severity !== "info");
  const added = groupCauses(findings).filter((cause) => cause.severity !== "info" && !isKnown(cause));
  const verdict = verdictOf(usabilityOf(findings, others), uncheckedTools(findings));
  return `They would add ${added.length > 0 ? count(added.length, "cause") : "no new cause"}: ${lowerFirst(verdict)}`;
}
