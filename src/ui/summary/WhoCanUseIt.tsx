import type { ReactNode } from "react";
import { clientLabel, isClient } from "../../engine/clients/ids.ts";
import { clientNames } from "../../engine/clients/labels.ts";
import { groupBy } from "../../engine/lists.ts";
import type { CheckReport } from "../../engine/report/check-report.ts";
import { USABILITY_LABELS, type UsabilityLevel } from "../../engine/report/usability.ts";
import type { Verdict } from "../../engine/report/verdict.ts";
import { count, sentence } from "../../engine/text.ts";
import { useResults } from "../compute/results.ts";
import { ClientsButton } from "../header/ClientsButton.tsx";
import { Panel } from "../widgets/Panel.tsx";
import { type Tone, ToneIcon } from "../widgets/Tone.tsx";
import { OtherClients } from "./OtherClients.tsx";

const LEVEL_TONES: Record<UsabilityLevel, Tone> = {
  unusable: "error",
  partly: "error",
  unknown: "warning",
  risky: "warning",
  usable: "ok",
};
const VERDICT_TONES: Record<Verdict["state"], Tone> = {
  broken: "error",
  unchecked: "warning",
  risky: "warning",
  empty: "neutral",
  ok: "ok",
};

/** The catalog's verdict, with clients grouped by usability. None is called usable until every tool is checked. */
export function WhoCanUseIt({ report }: { report: CheckReport }): ReactNode {
  const { complete, done } = useResults("analysis").analysis;
  const { verdict, usability, conformance, causes, tools } = report;
  const ofClients = usability.filter(({ clients }) => clients.some(isClient));
  const aside = (
    <>
      {!complete && <progress aria-label="Tools checked" value={done} max={tools} />}
      <ClientsButton />
    </>
  );
  return (
    <Panel
      tone={complete ? VERDICT_TONES[verdict.state] : "waiting"}
      headline={complete ? verdict.text : `Checking ${count(tools, "tool")}…`}
      aside={aside}
    >
      {complete && tools > 0 && (
        <dl className="standing">
          {[...groupBy(ofClients, ({ level }) => level)].map(([level, groups]) => (
            <div key={level} data-level={level}>
              <Label level={level} text={USABILITY_LABELS[level]} />
              {groups.map(({ clients, reason }) => (
                <dd key={reason}>
                  {clientNames(clients.filter(isClient)).join(", ")}
                  {reason && <span className="standing-reason">: {reason}</span>}
                </dd>
              ))}
            </div>
          ))}
          {conformance && (
            <div>
              <Label level={conformance.level} text={clientLabel("spec")} />
              <dd>{sentence(conformance.text)}</dd>
            </div>
          )}
          <OtherClients known={causes} />
        </dl>
      )}
    </Panel>
  );
}

function Label({ level, text }: { level: UsabilityLevel; text: string }): ReactNode {
  return (
    <dt data-tone={LEVEL_TONES[level]}>
      <ToneIcon tone={LEVEL_TONES[level]} />
      {text}
    </dt>
  );
}
