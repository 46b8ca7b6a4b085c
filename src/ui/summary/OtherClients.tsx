import { type ReactNode, useMemo } from "react";
import {
  ALL_CLIENTS,
  bareId,
  type ClientId,
  hasAllClients,
  optInModesBeside,
} from "../../engine/clients/ids.ts";
import { clientNames } from "../../engine/clients/labels.ts";
import type { Finding, ToolReport } from "../../engine/findings/types.ts";
import { type Cause, groupCauses } from "../../engine/report/causes.ts";
import { describeOptIn, type UsabilityLevel, usabilityOf } from "../../engine/report/usability.ts";
import { check } from "../../engine/run/check.ts";
import type { WholeReport } from "../../engine/run/runner.ts";
import { count, joinWords } from "../../engine/text.ts";
import { groupClients } from "../clients/names.ts";
import { useResults } from "../compute/results.ts";
import { useRun } from "../compute/useRun.ts";
import { background } from "../compute/workers.ts";
import { setSelection } from "../state/case-store.ts";
import { LinkButton } from "../widgets/buttons.tsx";
import { ToneIcon } from "../widgets/Tone.tsx";

/**
 * Shows the further problems in the clients that are not selected or, once all are, in the opt-in modes. They are
 * checked only while this is shown.
 */
export function OtherClients({ known }: { known: Cause[] }): ReactNode {
  const { catalog, setup, clients } = useResults("catalog", "setup", "clients");
  const { summary } = catalog;
  const areModes = hasAllClients(clients);
  const others = useMemo(
    () =>
      areModes ? optInModesBeside(clients) : ALL_CLIENTS.filter((id) => !clients.map(bareId).includes(id)),
    [clients, areModes],
  );
  const { whole, error } = useRun<ToolReport, WholeReport>(
    (watch) =>
      summary && setup && others.length > 0
        ? check(background, { catalog: summary, setup, clients: others, skipsAdvice: true }, watch)
        : null,
    [summary, setup, others],
  );
  const addition = useMemo(
    () =>
      whole &&
      (areModes
        ? describeOptIn(usabilityOf(whole.findings, others))
        : additionOf(whole.findings, others, known)),
    [whole, others, known, areModes],
  );
  if (others.length === 0) return null;
  const names = clientNames(groupClients(others).flatMap((group) => group.clients)).join(", ");
  return (
    <div data-testid="other-clients" aria-busy={!whole && !error}>
      <dt data-tone="waiting">
        <ToneIcon tone="waiting" />
        {areModes ? "Opt-in modes" : "Other clients"}
      </dt>
      {!areModes && (
        <dd className="standing-others" title={names}>
          {names}
        </dd>
      )}
      <dd>
        {addition ?? (error ? `They could not be checked. ${error}` : "Trying what they would add…")}{" "}
        <LinkButton label="Add them" onClick={() => setSelection({ clients: [...clients, ...others] })} />
      </dd>
    </div>
  );
}

function additionOf(findings: Finding[], others: ClientId[], known: Cause[]): string {
  const isKnown = ({ id }: Cause): boolean =>
    known.some((cause) => cause.id === id && cause.severity !== "info");
  const added = groupCauses(findings).filter((cause) => cause.severity !== "info" && !isKnown(cause));
  const usability = usabilityOf(findings, others);
  const at = (level: UsabilityLevel, words: string): string[] => {
    const { length } = usability.flatMap((group) => (group.level === level ? group.clients : []));
    return length > 0 ? [`${words} in ${length}`] : [];
  };
  const breaks = [
    ...at("unusable", "the server is unusable"),
    ...at("partly", "some tools break"),
    ...at("unknown", "some tools are not checked"),
  ];
  return [
    `${others.length > 1 ? `These ${others.length}` : "It"} would add`,
    `${added.length > 0 ? count(added.length, "cause") : "no new cause"}:`,
    `${joinWords(breaks) || "no errors"}.`,
  ].join(" ");
}
