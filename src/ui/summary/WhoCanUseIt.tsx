import { type ReactNode, useMemo } from "react";
import type { Cause } from "../../engine/findings/causes.ts";
import {
  USABILITY_LABELS,
  type UsabilityLevel,
  uncheckedTools,
  usabilityOf,
  verdictOf,
} from "../../engine/findings/usability.ts";
import { count } from "../../engine/text.ts";
import { clientNames } from "../clients/names.ts";
import { useResults } from "../compute/results.ts";
import { ClientsButton } from "../header/ClientsButton.tsx";
import { Panel } from "../widgets/Panel.tsx";
import { type Tone, ToneIcon } from "../widgets/Tone.tsx";
import { OtherClients } from "./OtherClients.tsx";

const TONES: Record<UsabilityLevel, Tone> = {
  unusable: "error",
  partly: "error",
  risky: "warning",
  usable: "ok",
};

/** The catalog's verdict, and the clients by how they fare. No client is called usable before every tool is checked. */
export function WhoCanUseIt({ causes }: { causes: Cause[] }): ReactNode {
  const { analysis, clients, tools } = useResults("analysis", "clients", "tools");
  const { findings, complete, done } = analysis;
  const usability = useMemo(() => usabilityOf(findings, clients), [findings, clients]);
  const unchecked = uncheckedTools(findings);
  const isBroken = usability.some(({ level }) => TONES[level] === "error");

  const headline = (): [Tone, string] => {
    if (!complete) return ["waiting", `Checking ${count(tools.length, "tool")}…`];
    if (tools.length === 0) return ["neutral", "There is no tool to check."];
    return [isBroken ? "error" : unchecked > 0 ? "warning" : "ok", verdictOf(usability, unchecked)];
  };
  const [tone, verdict] = headline();
  const aside = (
    <>
      {!complete && <progress aria-label="Tools checked" value={done} max={tools.length} />}
      <ClientsButton />
    </>
  );
  return (
    <Panel tone={tone} headline={verdict} aside={aside}>
      {complete && tools.length > 0 && (
        <dl className="standing">
          {[...new Set(usability.map(({ level }) => level))].map((level) => (
            <div key={level} data-level={level}>
              <dt data-tone={TONES[level]}>
                <ToneIcon tone={TONES[level]} />
                {USABILITY_LABELS[level]}
              </dt>
              {usability
                .filter((group) => group.level === level)
                .map(({ clients: alike, reason }) => (
                  <dd key={reason}>
                    {clientNames(alike).join(", ")}
                    {reason && <span className="standing-reason">: {reason}</span>}
                  </dd>
                ))}
            </div>
          ))}
          <OtherClients known={causes} />
        </dl>
      )}
    </Panel>
  );
}
